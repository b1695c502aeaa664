# Every table, figure and claim of both papers, for any corpus. It writes to papers/ in the output folder.
papers: true
vectors: {sds: true, nlm: true}
models:
  multiply-bare: true
  c-nlm-composed: true
  coc-nlm-composed: true
  add-weighted: true
  multiply-weighted: true
  erk-pado: true
  erk-pado-composed: true
  kronecker: true
  relational: true
  copy-subject: true
  copy-object: true
  frobenius-add: true
  frobenius-multiply: true
  frobenius-outer: true
  van-de-cruys: true
  low-rank-tensor: true
  fulladd: true
  lexfunc: true
  fulllex: true

# One factor at a time. A value that is the default shares the main run's files.
sweeps:
  m: &tsubaki
    setting: prototypes.m
    values: [5, 10, 20, 50, 100]
    models: [cocomp-add, cocomp-add-composed]
    vectors: [sds, nlm, skipgram]
  energy: &choice {<<: *tsubaki, vectors: [nlm, skipgram], setting: prototypes.energy, values: [0.5, 0.8, 1]}
  energy-of: {<<: *choice, setting: prototypes.energy_of, values: [values, squares]}
  nearest-to: {<<: *choice, setting: prototypes.nearest_to, values: [centroid, verb]}
  projector: {<<: *choice, setting: prototypes.projector, values: [weighted, orthogonal]}
  unit-vectors: {<<: *choice, setting: prototypes.unit_vectors, values: [true, false]}
  prototype-roles: {<<: *choice, setting: prototypes.view, values: [direct, logical]}
  retraining-pairs: {setting: options.pairs, values: [1000, 5000], models: [c-nlm, coc-nlm], vectors: [nlm]}
  seeds: {setting: options.seed, values: [1, 2, 3], models: [c-nlm, coc-nlm], vectors: [nlm, skipgram]}

  roles: &edelstein
    setting: ppmi.view
    values: [surface, direct, logical]
    models: [factorized-concat]
    vectors: [skipgram]
  verb-probability: {<<: *edelstein, setting: ppmi.verb_probability, values: [pairs, tokens]}
  margins: {<<: *edelstein, setting: ppmi.margins, values: [after_cut, before_cut]}
  negative-cosines: {<<: *edelstein, setting: options.negative_cosines, values: [keep, clip]}
  w2v-all-combination:
    {<<: *edelstein, models: [w2v-all], setting: options.combine, values: [concat, coor-mult, mult-score]}

  # These two train word vectors again, so they use the quick ones.
  stream: &retrains
    setting: vectors.ppmi-svd.stream
    values: [content, all]
    models: [add, factorized-concat, cocomp-add, cocomp-pair-add]
    vectors: [ppmi-svd]
  learning-curve: {<<: *retrains, setting: corpus_fraction, values: [0.03, 0.1, 0.3, 1]}
