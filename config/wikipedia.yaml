# Half of English Wikipedia (CC BY-SA), about the papers' 1.5 billion words. The dump has 41 parts.
output: results/wikipedia
benchmark_table: true
corpus:
  - url: https://huggingface.co/datasets/wikimedia/wikipedia/resolve/b04c8d1ceb2f5cd4588862100d08de323dccfbaa/20231101.en/train-{part:05d}-of-00041.parquet
    parts: 20
    layout: lines
