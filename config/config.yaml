# Every default. docs/configuration.md says what each key does.
# An overlay holds only what it changes: ./run --configfile config/open100.yaml

output: results/demo
store: null
corpus: [{builtin: demo}]
corpus_fraction: 1
shard_words: 2500000
language: en
offline: false
data_folders: [data, ../shared/data/benchmarks]
phrases: []
resamples: 1000
encoder: sentence-transformers/all-mpnet-base-v2@e8c3b32edf5434bc2275fc9bab85f82640a19130
wordnet: true
explorer: true
benchmark_table: auto

parser: {backend: auto, model: auto, fast: true, gpu: false, folder: null}

words: {split_classes: false, spelling: {}, names: head}

ppmi: {view: surface, min_count: auto, verb_probability: pairs, margins: after_cut, names: false}

prototypes:
  view: direct
  m: 20
  candidates: 200
  nearest_to: centroid
  energy: 0.8
  energy_of: values
  projector: weighted
  unit_vectors: false

contexts: {verbs: 3000, phrases_per_verb: 100, triples_per_verb: 3000}

vectors:
  ppmi-svd:
    method: ppmi-svd
    stream: content
    min_count: auto
    max_words: 100000
    dimensions: 200
    window: 5
    contexts: 10000
    smoothing: 0.75
    seed: 1
  skipgram:
    method: skipgram
    stream: content
    min_count: auto
    max_words: 200000
    dimensions: 200
    window: 5
    negatives: 5
    sample: 0.0001
    epochs: auto
    workers: 1
    seed: 1
  skipgram-centred: {enabled: false, method: centred, of: skipgram}
  googlenews-sample: {enabled: false, method: googlenews, max_words: 200000}
  ppmi-counts:
    {enabled: false, method: ppmi, stream: content, min_count: auto, max_words: 40000, window: 5, contexts: 2000}
  sds: {enabled: false, method: sds, stream: content, min_count: auto, max_words: 40000, window: 5, contexts: 2000}
  nlm:
    enabled: false
    method: nlm
    stream: content
    min_count: auto
    max_words: 30000
    dimensions: 50
    window: 5
    hidden: 100
    rate: 0.05
    corrupt: middle
    corruptions: 4
    sample: 0.0001
    round_examples: 20000000
    max_rounds: 30
    patience: 3
    seed: 1
  nmf:
    enabled: false
    method: nmf
    stream: content
    min_count: auto
    max_words: 20000
    dimensions: 300
    window: 5
    contexts: 2000
    epochs: 50
    seed: 1
  load: {enabled: false, method: load, path: null, format: auto, encoding: utf-8, max_words: 200000}

# `module` is an import path. A model of your own is named in the same way: see docs/extending.md.
models:
  # This project's. config/tuning.yaml fits these weights: see docs/models.md.
  verbspace:
    module: verbspace.models.own.flagship:Verbspace
    vectors: [ppmi-svd]
    options: &verbspace
      verbs: 0.32
      subjects: 0.64
      objects: 0.8
      obliques: 0.16
      words: 0.26
      subject_choice: 0.06
      object_choice: 0.06
      object_fit: 0.04
      company_subjects: 0.07
      company_grammar: 0.14
      company_prepositions: 0.12
      company_words: 0.08
      negation: 1
      paraphrase: {verbs: 0.65, seen: 0.09, frequency: 0.02}
      plausibility:
        {association: 1, seen: 0.25, frequency: 0.43, verb_topic: 1.13, topic: 6.4, pair: 0.84, partners: 4.21}
  verbspace-hybrid:
    enabled: false
    module: verbspace.models.own.hybrid:Hybrid
    vectors: [ppmi-svd]
    options:
      <<: *verbspace
      verbs: 0
      subjects: 0.34
      objects: 0.37
      obliques: 0
      words: 0.22
      subject_choice: 0.01
      object_choice: 0.01
      object_fit: 0.04
      company_subjects: 0.1
      company_grammar: 0.1
      company_prepositions: 0.06
      company_words: 0.03
      sentence: 0.98
      verb_token: 0.54
  sentence-encoder:
    enabled: false
    module: verbspace.models.baselines.encoder:Encoder
    vectors: [none]

  # Mitchell and Lapata
  verb-only:
    module: &elementwise verbspace.models.baselines.elementwise:Elementwise
    options: {operation: verb}
  add: {module: *elementwise, options: {operation: add}}
  add-bare: {module: *elementwise, options: {operation: add, unit_vectors: false}, landmark: bare}
  multiply: {module: *elementwise, options: {operation: multiply}}
  multiply-bare: {module: *elementwise, options: {operation: multiply}, landmark: bare, enabled: false}

  # Edelstein and Reichart
  w2v-sum: {module: *elementwise, options: {operation: add, unit_vectors: false}}
  w2v-all:
    module: &factorized verbspace.models.edelstein.factorized:Factorized
    options: {combine: concat, association: cosine, negative_cosines: keep}
  factorized-concat: {module: *factorized, options: {combine: concat, negative_cosines: keep}}
  factorized-coor-mult: {module: *factorized, options: {combine: coor-mult, negative_cosines: keep}}
  factorized-mult-score: {module: *factorized, options: {combine: mult-score, negative_cosines: keep}}

  # Tsubaki et al.
  cocomp-add:
    module: &cocomposition verbspace.models.tsubaki.cocomposition:Cocomposition
    options: {operation: add}
    landmark: bare
  cocomp-add-composed: {module: *cocomposition, options: {operation: add}}
  cocomp-multiply: {module: *cocomposition, options: {operation: multiply}, landmark: bare}
  cocomp-multiply-composed: {module: *cocomposition, options: {operation: multiply}}
  cocomp-pair-add: &pair-add {module: *cocomposition, options: {operation: add, per_pair: true}}
  cocomp-pair-add-bare: {<<: *pair-add, landmark: bare, enabled: false}
  cocomp-pair-multiply: &pair-multiply {module: *cocomposition, options: {operation: multiply, per_pair: true}}
  cocomp-pair-multiply-bare: {<<: *pair-multiply, landmark: bare, enabled: false}
  c-nlm: &c-nlm
    module: verbspace.models.tsubaki.retrained:Retrained
    options: {project: false, pairs: 5000, seed: 1}
    landmark: bare
  c-nlm-composed: {<<: *c-nlm, landmark: composed, enabled: false}
  coc-nlm: &coc-nlm {<<: *c-nlm, options: {project: true, pairs: 5000, seed: 1}}
  coc-nlm-composed: {<<: *coc-nlm, landmark: composed, enabled: false}
  coc-nlm-pair-bare: &coc-nlm-pair
    {<<: *c-nlm, options: {project: true, per_pair: true, pairs: 5000, seed: 1}, enabled: false}
  coc-nlm-pair: {<<: *coc-nlm-pair, landmark: composed}

  # The systems that the papers compare with
  add-weighted:
    enabled: false
    module: *elementwise
    options: {operation: add, subject_weight: 0.1, object_weight: 2}
  multiply-weighted:
    enabled: false
    module: *elementwise
    options: {operation: multiply, subject_weight: 2, object_weight: 2}
  erk-pado: &erk-pado
    enabled: false
    module: verbspace.models.tsubaki.erk_pado:ErkPado
    options: {operation: multiply}
    landmark: bare
  erk-pado-composed: {<<: *erk-pado, landmark: composed}
  kronecker:
    enabled: false
    module: verbspace.models.tensors.kronecker:Kronecker
    vectors: [ppmi-counts]
  relational: &relational
    enabled: false
    module: verbspace.models.tensors.relational:Relational
    vectors: [ppmi-counts]
    options: {form: relational, weighting: distinct}
  copy-subject: {<<: *relational, options: {form: copy-subject, weighting: distinct}}
  copy-object: {<<: *relational, options: {form: copy-object, weighting: distinct}}
  frobenius-add: {<<: *relational, options: {form: add, weighting: distinct}}
  frobenius-multiply: {<<: *relational, options: {form: multiply, weighting: distinct}}
  frobenius-outer: {<<: *relational, options: {form: outer, weighting: distinct}}
  van-de-cruys: &van-de-cruys
    {<<: *relational, vectors: [nmf], options: {form: relational, weighting: pmi}, landmark: bare}
  van-de-cruys-composed: {<<: *van-de-cruys, landmark: composed}
  low-rank-tensor:
    enabled: false
    module: verbspace.models.tensors.low_rank:LowRank
    vectors: [ppmi-svd]
    options: {rank: 20, penalty: 0.6, penalty_growth: 0.25}
  fulladd: &fulladd
    enabled: false
    module: verbspace.models.baselines.regression:Regression
    vectors: [ppmi-svd]
    options: {kind: fulladd, penalty: 1}
  lexfunc: {<<: *fulladd, options: {kind: lexfunc, penalty: 1}}
  fulllex: {<<: *fulladd, options: {kind: fulllex, penalty: 10}}

  # Hashimoto and Tsuruoka
  implicit-tensor:
    module: verbspace.models.tensors.implicit:ImplicitTensor
    vectors: [none]
    options: {dimensions: 50, epochs: 20, rate: 0.1, adjuncts: true, seed: 1}

benchmarks:
  gs2011:
    file: GS2011data.txt
    sha256: e733f60f0a10d9bd6feabe76470445f8baf2aa2c07e804eac9ea26cf8537e961
    url: https://raw.githubusercontent.com/tianran/vecdcs/481dcbea42ff3f77a5ec647e63e47188a4c0d84c/acl2016_eval/phrase_similarity/original/GS2011data.txt
    language: en
  ks2014:
    file: svo_diff_emnlp2013_turk.txt
    sha256: f3b312335531fcb8e3d2497467924a504346914ae7682d61ab1d464d0507d43e
    url: https://raw.githubusercontent.com/tianran/vecdcs/481dcbea42ff3f77a5ec647e63e47188a4c0d84c/acl2016_eval/phrase_similarity/original/svo_diff_emnlp2013_turk.txt
    language: en
  gs2012:
    file: GS2012data.txt
    sha256: 9d23eec088c7df3eddae72beebb492fe35eb01aeb06b70f2f753acb4dfe76c0f
    url: https://raw.githubusercontent.com/tianran/vecdcs/481dcbea42ff3f77a5ec647e63e47188a4c0d84c/acl2016_eval/phrase_similarity/original/GS2012data.txt
    language: en
  ml2010-vo:
    file: mitchell_data.txt
    sha256: dfe02577b0aa0b85a2c9d26e94d224d52d10e32fafa467dbc4f4c65f9d089800
    url: https://raw.githubusercontent.com/tianran/vecdcs/481dcbea42ff3f77a5ec647e63e47188a4c0d84c/acl2016_eval/phrase_similarity/original/mitchell_data.txt
    language: en
  relpron-dev:
    file: relpron.dev
    sha256: ad5bb6b1666967f59d869e4d18b19f8c164c71e95ad1aa5c0facbdc092738102
    url: https://raw.githubusercontent.com/aaronlolo326/TCSfromDMRS/3a63b75c9ca4a06811e34b0234b33d3189aa0641/eval_data_sets/RELPRON/relpron.dev
    language: en
    store_vectors: false
  semcor: &semcor
    file: semcor.tsv
    sha256: 20f93a5ca849c3d3684a71b2a07b2951571b81d776db8f15b82874b6ea502a53
    builtin: semcor
    language: en
    store_vectors: false
  semcor-heldout: {<<: *semcor, split: heldout}
  semcor-tuning: {<<: *semcor, split: tuning, enabled: false}
  semcor-wide:
    <<: *semcor
    enabled: false
    file: semcor-wide.tsv
    sha256: a814e5a1f7bb5e96b4a1699290f9721472d7eecd006f413aaf227c6b4a870686
    builtin: semcor-wide
    split: tuning
  coinco-test: &coinco
    format: coinco
    file: coinco_test.no_problematic.preprocessed
    sha256: 7960f5adaae088b7a0463440f531c2440195ca360ac874beb59ed0ea27a2e7b5
    url: https://raw.githubusercontent.com/orenmel/lexsub/4197fccf489670fdc4e5510971f4288b9d0b1625/datasets/coinco_test.no_problematic.preprocessed
    more_files:
      - file: coinco_all.no_problematic.gold
        sha256: 582b707c868616a0152aae398b090bfbb72a5799db190253d7f497ca322fc31c
        url: https://raw.githubusercontent.com/orenmel/lexsub/4197fccf489670fdc4e5510971f4288b9d0b1625/datasets/coinco_all.no_problematic.gold
      - file: coinco.no_problematic.candidates
        sha256: 891e2e5bf87f7537ab839892e598996645246b9735601239429e9ce982e7fff4
        url: https://raw.githubusercontent.com/orenmel/lexsub/4197fccf489670fdc4e5510971f4288b9d0b1625/datasets/coinco.no_problematic.candidates
    language: en
    store_vectors: false
  coinco-dev:
    <<: *coinco
    enabled: false
    file: coinco_dev.no_problematic.preprocessed
    sha256: 372eb4351ac51832e5e9c6e531923ea747d2520e7f6bd3cf6c57682917a11754
    url: https://raw.githubusercontent.com/orenmel/lexsub/4197fccf489670fdc4e5510971f4288b9d0b1625/datasets/coinco_dev.no_problematic.preprocessed
  stsb-svo:
    format: stsb
    file: stsb-en-test.csv
    sha256: 11523b625219e94e9ca05d2816b5f02cac1614c5894fe657376fa0806378d053
    url: https://raw.githubusercontent.com/PhilipMay/stsb-multi-mt/30de0dec4ee199b7f42351d3f1a0b19592955385/data/stsb-en-test.csv
    more_files:
      - file: stsb-en-dev.csv
        sha256: d29586e96558c4eb52cf5ea5d14e9c24d3bf0e44f111b017caba43a5adc33226
        url: https://raw.githubusercontent.com/PhilipMay/stsb-multi-mt/30de0dec4ee199b7f42351d3f1a0b19592955385/data/stsb-en-dev.csv
    language: en
    store_vectors: false
  stsb-svo-tuning:
    enabled: false
    format: stsb
    file: stsb-en-train.csv
    sha256: e1e84fec60bbb598735552f54a35f4949904a484750fd2cb11e2720e49f63da6
    url: https://raw.githubusercontent.com/PhilipMay/stsb-multi-mt/30de0dec4ee199b7f42351d3f1a0b19592955385/data/stsb-en-train.csv
    language: en
    store_vectors: false
  simverb:
    enabled: false
    format: simverb
    file: simverb-3500.csv
    sha256: cc481bf98ed80549e86dd87df972aa0de931ee7ba3634cdc2df361f23c7b67c9
    url: https://raw.githubusercontent.com/vecto-ai/word-benchmarks/9b61d0e067e2e68af22160d09450f82d9544cd70/word-similarity/monolingual/en/simverb-3500.csv
    language: en
    store_vectors: false

  # Plausibility
  sp10k-objects: &sp10k-objects
    format: sp10k-objects
    file: dobj_annotation.txt
    sha256: 025620c507c16f636abcec9cb198f5ced27d4c3a7485f8a38adcd8e7b6c385e2
    url: https://raw.githubusercontent.com/HKUST-KnowComp/SP-10K/0017183faf54f8bb372704419940f286b728d650/data/dobj_annotation.txt
    split: heldout
    language: en
    store_vectors: false
  sp10k-objects-tuning: {<<: *sp10k-objects, split: tuning, enabled: false}
  sp10k-subjects: &sp10k-subjects
    format: sp10k-subjects
    file: nsubj_annotation.txt
    sha256: 9be438d3bd76f3ce39fc8b040732b7b64a2b19d927bc421c5085299c14351a74
    url: https://raw.githubusercontent.com/HKUST-KnowComp/SP-10K/0017183faf54f8bb372704419940f286b728d650/data/nsubj_annotation.txt
    split: heldout
    language: en
    store_vectors: false
  sp10k-subjects-tuning: {<<: *sp10k-subjects, split: tuning, enabled: false}
  dtfit:
    format: dtfit
    file: clean_DTFit_human_dat.csv
    sha256: 3e85bac1b84cb3ffaffbe0efcf867a6f83c56a82c06c1532a319802aaac3847c
    url: https://raw.githubusercontent.com/jennhu/metalinguistic-prompting/89d1b526d0ef0b955b886a9cee50883eeaee8e76/datasets/exp2/dtfit/clean_DTFit_human_dat.csv
    language: en
    store_vectors: false

papers: false
tuning: false
sweeps: {}
sweep_benchmarks: [gs2011, ks2014, semcor, semcor-tuning]
