# 100 million words of openly licensed English, a paragraph a line.
output: results/open100
corpus:
  - {path: ../shared/data/open100, layout: lines}
