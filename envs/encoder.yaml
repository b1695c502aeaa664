name: verbspace-encoder
channels: [conda-forge]
dependencies:
  - python=3.13
  - numpy=2.5.4
  - pytorch=2.14.1
  - pip
  - pip:
      - sentence-transformers==6.3.0
