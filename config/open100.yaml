# 100 million words of openly licensed English, a paragraph a line.
output: results/open100
benchmark_table: true
corpus:
  - {path: ../shared/data/open100, layout: lines}
