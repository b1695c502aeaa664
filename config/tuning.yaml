# Fit the weights of `verbspace` and, with config/encoder.yaml, of the hybrid. It writes to tuning/.
tuning: true
benchmarks:
  semcor-tuning: true
  semcor-wide: true
  coinco-dev: true
  stsb-svo-tuning: true
  simverb: true
  sp10k-objects-tuning: true
  sp10k-subjects-tuning: true
sweep_benchmarks: [gs2011, ks2014, semcor, semcor-tuning, relpron-dev]

# These settings are chosen from the semcor-tuning and relpron-dev rows of sweeps.tsv.
sweeps:
  names: {setting: words.names, values: [head, class], models: [verbspace, factorized-concat], vectors: [ppmi-svd]}
  subject-weight: &weighted
    setting: options.subject_weight
    values: [0.1, 0.5, 1, 2]
    models: [add-weighted, multiply-weighted]
    vectors: [ppmi-svd]
  object-weight: {<<: *weighted, setting: options.object_weight}
  penalty:
    {setting: options.penalty, values: [0.1, 1, 10], models: [lexfunc, fulllex], vectors: [ppmi-svd]}
