"""English function words, each with a letter, for the benchmarks whose clauses are found by a pattern."""

SUBJECT_PRONOUNS = ("i", "you", "he", "she", "it", "we", "they")

WORDS_OF_LETTER = {
    "d": "a an the his her its their my our your some this these those each every any all another several "
    "one two three four five six",
    "i": " ".join(SUBJECT_PRONOUNS),
    "w": "who which",
    "b": "am is are was were be been being 're 'm",
    "a": "has have had do does did will would can could may might must shall should 'll 'd 've wo ca",
    "n": "not n't never",
    "s": "'s",
    "p": "in on at with of to from into onto for by through over under near across along around behind inside "
    "outside against after before about between",
    "u": "up down out off away",
    # These end a phrase, as punctuation does.
    ".": "and or but that while as if when because than there no what how why where me him us them "
    "last next yesterday today tomorrow",
}
FUNCTION_LETTERS = {word: letter for letter, words in WORDS_OF_LETTER.items() for word in words.split()}
