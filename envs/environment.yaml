name: verbspace
channels: [conda-forge]
dependencies:
  # gensim has no build for 3.15, and only conda-forge has one for 3.14.
  - python=3.14
  - gensim=4.4.0
  # gensim brings these two, and pip replaces them with its own newer builds below. Beside pyarrow's wheel, which
  # loads the system's libstdc++, conda's builds fail to import.
  - numpy=2.5.4
  - scipy=1.18.0
  # Snakemake needs this below 8.
  - smart_open=7.7.1
  - immutables=0.21
  # pycld2 has no wheel for 3.14, so pip compiles it.
  - gxx
  - pip
  - pip:
      - duckdb==2.0.1
      - filelock==4.8.0
      - ijson==3.6.0
      - jinja2==3.1.6
      - matplotlib==3.11.2
      - numba==0.68.1
      # Numba needs this below 2.6.
      - numpy==2.5.5
      - pandas==3.1.2
      - py-rattler==0.30.2
      - pyarrow==27.0.0
      - pycld2==0.42
      - pydantic==2.14.4
      - pyspellchecker==0.9.1
      - python-calamine==0.12.0
      - pyyaml==6.0.5
      - scikit-learn==1.10.0
      - scipy==1.18.1
      - snakemake==9.27.2
      - snakemake-executor-plugin-cluster-generic==1.0.9
      - snakemake-executor-plugin-slurm==2.8.0
      - spacy==3.8.21
      - threadpoolctl==3.8.0
      - typer==0.37.1
      # Packaging, tests, checks and the benchmark's peer
      - conllu==6.2.6
      - editables==0.6
      - hatchling==1.33.0
      - hypothesis==6.187.2
      - import-linter==2.18
      - jsonschema==4.26.0
      - mypy==2.5.0
      - playwright==1.66.1
      - pytest==9.2.0
      - pytest-xdist==3.9.0
      - ruff==0.17.9
      - types-pyyaml
