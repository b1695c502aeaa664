name: verbspace
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - numpy=2.5.4
  - scipy=1.18.1
  - pandas=3.0.6
  - pyarrow=25.0.0
  - python-duckdb=1.5.1
  - scikit-learn=1.9.1
  - gensim=4.4.0
  - numba=0.68.0
  - spacy=3.8.16
  - spacy-model-en_core_web_sm=3.8.0
  - matplotlib-base=3.11.2
  - filelock=4.2.0
  - jsonschema=4.26.0
  - pyyaml=6.0.3
  - py-rattler=0.26.0
  # Tests, checks and the benchmark's peer
  - pytest=9.1.1
  - pytest-xdist=3.8.0
  - hypothesis=6.170.1
  - ruff=0.16.9
  - mypy=1.20.0
  - types-pyyaml
  - conllu=6.0.0
  - pip
  - pip:
      - snakemake==9.27.2
      - snakemake-executor-plugin-slurm==2.8.0
      - snakemake-executor-plugin-cluster-generic==1.0.9
      - hatchling==1.33.0
      - editables==0.6
