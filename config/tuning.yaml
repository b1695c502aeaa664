# Search for the settings of `verbspace` and, with config/encoder.yaml, of the hybrid. It writes to tuning/.
tuning: true
benchmarks: {semcor-tuning: true}

# The rivals' settings are chosen from the semcor-tuning rows of sweeps.tsv.
sweeps:
  subject-weight: &weighted
    setting: options.subject_weight
    values: [0.1, 0.5, 1, 2]
    models: [add-weighted, multiply-weighted]
    vectors: [ppmi-svd]
  object-weight: {<<: *weighted, setting: options.object_weight}
  penalty:
    {setting: options.penalty, values: [0.1, 1, 10], models: [lexfunc, fulllex, low-rank-tensor], vectors: [ppmi-svd]}
