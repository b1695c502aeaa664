# spaCy's English model. ./run adds it to the environment alone, since it would bring an older spaCy and Python.
name: verbspace-english
channels: [conda-forge]
dependencies:
  - spacy-model-en_core_web_sm=3.8.0=pyhd8ed1ab_0
