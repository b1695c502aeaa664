# A pretrained sentence encoder, alone and joined with the corpus model. It downloads about 1 GB.
models:
  verbspace-hybrid: true
  sentence-encoder: true
