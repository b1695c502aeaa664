# snakemake --workflow-profile profiles/slurm. Each rule works out its own memory, and time is set here, in minutes.
# A job that fails is tried twice more, with more of both.
executor: slurm
jobs: 200
nolock: true
rerun-incomplete: true
scheduler: greedy
latency-wait: 60
retries: 2
default-resources:
  runtime: 30 * attempt
set-resources:
  # Under a minute with the fast parser; this also covers Stanza on a CPU.
  parse_shard: {runtime: 240 * attempt}
  plan_shards: {runtime: 60 * attempt}
  merge_counts: {runtime: 60 * attempt}
  train_vectors: {runtime: 720 * attempt}
  verb_usage: {runtime: 180 * attempt}
  clause_index: {runtime: 60 * attempt}
  phrase_contexts: {runtime: 120 * attempt}
  fit_model: {runtime: 60 * attempt}
  encode_sentences: {runtime: 60 * attempt}
  tune_verbspace: {runtime: 60 * attempt}
# Raise this to the cores of a node to read many files at once.
set-threads:
  plan_shards: 2
