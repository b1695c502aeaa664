# Every table, figure and claim of both papers, for any corpus. It writes to papers/ in the output folder.
papers: true
vectors: {sds: true, nlm: true, skipgram-centred: true, googlenews-sample: true}
models:
  multiply-bare: true
  cocomp-pair-add-bare: true
  cocomp-pair-multiply-bare: true
  c-nlm-composed: true
  coc-nlm-composed: true
  coc-nlm-pair-bare: {enabled: true, vectors: [nlm, skipgram]}
  coc-nlm-pair: {enabled: true, vectors: [nlm, skipgram]}
  add-weighted: true
  multiply-weighted: true
  erk-pado: true
  erk-pado-composed: true
  kronecker: {enabled: true, vectors: [ppmi-counts, sds, nlm]}
  relational: true
  copy-subject: {enabled: true, vectors: [ppmi-counts, googlenews-sample]}
  copy-object: {enabled: true, vectors: [ppmi-counts, googlenews-sample]}
  frobenius-add: true
  frobenius-multiply: true
  frobenius-outer: true
  van-de-cruys: true
  van-de-cruys-composed: true
  low-rank-tensor: true
  fulladd: true
  lexfunc: true
  fulllex: true

# One factor at a time. A value that is the default shares the main run's files.
sweep_benchmarks: [gs2011, ks2014]
sweeps:
  m:
    setting: prototypes.m
    values: [5, 10, 20, 50, 100]
    models: [cocomp-add, cocomp-add-composed, cocomp-pair-add-bare, cocomp-pair-add]
    vectors: [sds, nlm]
  energy: &tsubaki
    setting: prototypes.energy
    values: [0.5, 0.8, 1]
    models: [cocomp-add, cocomp-pair-add-bare]
    vectors: [nlm]
  energy-of: {<<: *tsubaki, setting: prototypes.energy_of, values: [values, squares]}
  candidates: {<<: *tsubaki, setting: prototypes.candidates, values: [50, 200, 1000]}
  nearest-to: {<<: *tsubaki, models: [cocomp-add], setting: prototypes.nearest_to, values: [centroid, verb]}
  projector: {<<: *tsubaki, setting: prototypes.projector, values: [weighted, orthogonal]}
  prototype-roles: {<<: *tsubaki, setting: prototypes.view, values: [direct, logical]}
  unit-vectors:
    <<: *tsubaki
    setting: prototypes.unit_vectors
    values: [false, true]
    models: [cocomp-add, cocomp-pair-add-bare, c-nlm, coc-nlm, coc-nlm-pair-bare]
  retraining-pairs: &retrained
    setting: options.pairs
    values: [1000, 5000, 15000]
    models: [c-nlm, coc-nlm, coc-nlm-pair-bare]
    vectors: [nlm]
  seeds: {<<: *retrained, setting: options.seed, values: [1, 2, 3, 4, 5]}

  roles: &edelstein
    setting: ppmi.view
    values: [surface, direct, logical]
    models: [factorized-concat, factorized-coor-mult, factorized-mult-score]
    vectors: [skipgram]
  names-as-nouns: {<<: *edelstein, setting: ppmi.names, values: [false, true]}
  least-count: {<<: *edelstein, setting: ppmi.min_count, values: [5, auto, 50]}
  verb-probability: {<<: *edelstein, setting: ppmi.verb_probability, values: [pairs, tokens]}
  margins: {<<: *edelstein, setting: ppmi.margins, values: [after_cut, before_cut]}
  negative-cosines: {<<: *edelstein, setting: options.negative_cosines, values: [keep, clip]}

  erk-pado-operation: {setting: options.operation, values: [multiply, add], models: [erk-pado], vectors: [sds, nlm]}
  triple-weights: &weights
    {setting: options.weighting, values: [distinct, count], models: [frobenius-outer], vectors: [ppmi-counts]}
  core-weights: {<<: *weights, values: [pmi, distinct, count], models: [van-de-cruys], vectors: [nmf]}
  tensor-triples: &low-rank
    {setting: contexts.triples_per_verb, values: [100, 3000], models: [low-rank-tensor], vectors: [ppmi-svd]}
  tensor-rank: {<<: *low-rank, setting: options.rank, values: [20, 50]}
  tensor-seeds: {setting: options.seed, values: [1, 2, 3], models: [implicit-tensor], vectors: [none]}

  # These train word vectors again. The GoogleNews vectors stay as they are, so their curve is that of the counts alone.
  stream:
    setting: vectors.ppmi-svd.stream
    values: [content, all]
    models: [add, factorized-concat, cocomp-add, cocomp-pair-add]
    vectors: [ppmi-svd]
  learning-curve: &curve
    setting: corpus_fraction
    values: [0.03, 0.1, 0.3, 1]
    models: [factorized-concat]
    vectors: [skipgram, skipgram-centred, googlenews-sample]
  nlm-curve: {<<: *curve, models: [add-bare, cocomp-add, cocomp-pair-add-bare], vectors: [nlm]}
  nlm-seeds:
    {setting: vectors.nlm.seed, values: [1, 2, 3], models: [add-bare, cocomp-add, cocomp-pair-add-bare], vectors: [nlm]}
  kronecker-curve: {<<: *curve, models: [kronecker], vectors: [ppmi-counts]}
