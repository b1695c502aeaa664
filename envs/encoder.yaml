name: verbspace-encoder
channels: [conda-forge]
dependencies:
  - python=3.14
  - pip
  - pip:
      - numpy==2.6.0
      - sentence-transformers==6.3.0
      - torch==2.16.0
