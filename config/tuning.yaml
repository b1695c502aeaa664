# Search for the settings of `verbspace` (and, with config/encoder.yaml, the hybrid).
tuning: true
benchmarks: {semcor-tuning: true}
models: {implicit-tensor: true}
