"""From a word or a phrase as it is typed to what the index calls it."""

import warnings
from difflib import get_close_matches

from verbspace.data.phrases import NOUN_SLOTS, Phrase
from verbspace.data.words import without_mark
from verbspace.io.errors import InputError, unknown
from verbspace.queries.folder import RunFolder
from verbspace.sketches.sketch import NOUN, VERB, Word, indexed_word, word_frequency
from verbspace.triples.reading import Typed

# A word's other class gets a note if it has this share of its uses.
NOTABLE_SHARE = 0.2


def _candidate(run: RunFolder, typed: str, word_class: str) -> Word:
    """A whole name stays whole, though the lexicon knows just its head."""
    as_typed = indexed_word(run.index, run.lexicon.spelling.word(typed), word_class)
    is_name = word_class == NOUN and "_" in as_typed.text
    if is_name and (as_typed.numbers or not typed.endswith("s")):
        return as_typed
    lemma = indexed_word(run.index, run.lexicon.lemma(typed, word_class), word_class)
    return lemma if lemma.numbers and not is_name else as_typed


def known_word(run: RunFolder, typed: str, word_class: str | None) -> Word:
    """With no class given, of the class that the corpus has it in more often."""
    if word_class not in (None, VERB, NOUN):
        raise unknown("word class", word_class, (VERB, NOUN))
    classes = [word_class] if word_class else [VERB, NOUN]
    words = [_candidate(run, typed, each) for each in classes]
    counts = [word_frequency(run.index, word) for word in words]
    if not any(counts):
        known = dict.fromkeys(word for each in classes for word in run.lexicon.frequent(each)[:20_000])
        near = [word for word in get_close_matches(words[0].text, known, n=4, cutoff=0.7) if word != words[0].text]
        advice = f" Near spellings: {', '.join(near)}." if near else ""
        raise InputError(f"No clause has the {' or '.join(classes)} `{words[0].text}`.{advice}")
    best = words.pop(counts.index(max(counts)))
    if words and min(counts) >= NOTABLE_SHARE * sum(counts):
        other = words[0].word_class
        warnings.warn(f'`{typed}` is also a {other}. For that, add --as {other}, or word_class="{other}"', stacklevel=4)
    return best


def indexed_phrase(run: RunFolder, typed: Typed) -> Phrase:
    (phrase,) = run.reader.read([typed])
    lemmas = run.reader.known_lemmas(phrase)
    nouns = {slot: _candidate(run, getattr(phrase, slot), NOUN).text for slot in NOUN_SLOTS if getattr(phrase, slot)}
    return lemmas._replace(verb=without_mark(lemmas.verb), **nouns)
