# snakemake --workflow-profile profiles/slurm. Memory is set in each rule, and time here, in minutes.
# Both come from the measurements in docs/performance.md, with room for a corpus of 2 billion words.
executor: slurm
jobs: 200
nolock: true
rerun-incomplete: true
scheduler: greedy
latency-wait: 60
default-resources:
  runtime: 15
set-resources:
  extra_environment: {runtime: 30}
  download_corpus: {runtime: 60}
  plan_shards: {runtime: 60}
  # Half a minute with the fast parser; this also covers Stanza on a CPU.
  parse_shard: {runtime: 240}
  merge_counts: {runtime: 60}
  train_vectors: {runtime: 720}
  phrase_contexts: {runtime: 120}
  fit_model: {runtime: 60}
  encode_sentences: {runtime: 30}
  tune_verbspace: {runtime: 60}
# Raise this to the cores of a node to read many files at once.
set-threads:
  plan_shards: 2
