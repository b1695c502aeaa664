name: verbspace-stanza
channels: [conda-forge]
dependencies:
  - python=3.14
  - pip
  - pip:
      - numpy==2.6.0
      - pyarrow==27.0.0
      - pydantic==2.14.4
      - stanza==1.15.1
      # From 2.16, torch refuses the file format of Stanza's models.
      - torch==2.15.0
