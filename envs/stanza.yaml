name: verbspace-stanza
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - numpy=2.5.4
  - pyarrow=25.0.0
  # The solver takes a CUDA build where it finds a GPU driver, and a CPU build elsewhere.
  - pytorch=2.14.1
  - pip
  - pip:
      - stanza==1.15.1
