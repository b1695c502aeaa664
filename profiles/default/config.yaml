cores: all
quiet: [host]
# The workflow takes a lock of its own, which the system frees when a run is killed.
nolock: true
rerun-incomplete: true
scheduler: greedy
max-jobs-per-timespan: 1000/1s
