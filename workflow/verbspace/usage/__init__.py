"""How the corpus uses each verb: the vectors and tables behind this project's own models."""
