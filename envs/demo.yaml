name: verbspace-demo-data
channels: [conda-forge, nodefaults]
dependencies:
  - nltk_data=2022.05.27
