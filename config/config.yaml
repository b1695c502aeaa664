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
encoder: sentence-transformers/all-mpnet-base-v2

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
  # This project's. config/tuning.yaml searches for these settings.
  verbspace:
    module: verbspace.models.own.flagship:Verbspace
    vectors: [ppmi-svd]
    options: &verbspace
      inventory: 4000
      sharpness: 1
      verb_weight: 0.5
      subject: 1
      words: 1
      tensor: 2
      fit: 0.05
  verbspace-hybrid:
    enabled: false
    module: verbspace.models.own.hybrid:Hybrid
    vectors: [ppmi-svd]
    options: {<<: *verbspace, share: 0.4}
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

papers: false
tuning: false
sweeps: {}
sweep_benchmarks: [gs2011, ks2014, semcor, semcor-tuning]
