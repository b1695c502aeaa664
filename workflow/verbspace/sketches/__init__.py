"""What the index says of a word, and of the parts of a corpus: sketches and contrasts."""
