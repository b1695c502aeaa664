name: verbspace-stanza-gpu
channels: [conda-forge]
dependencies:
  - python=3.13
  - numpy=2.5.4
  - pyarrow=25.0.0
  - pytorch-gpu=2.14.1
  - pip
  - pip:
      - pydantic==2.14.4
      - stanza==1.15.1
