"""The clauses of a corpus, laid out so that those of any verb or noun are found at once."""
