"""Lemmas in lower case, with the mistakes of spaCy's English lemmatiser mended.

They are mended here and not in the parser, so that stored parses stay the same as stock spaCy's. Where two stems are
both words, its releases choose differently: `rid` for "riding" in some, and `singe` for "singing" in others. Stored
parses can be from either.
"""

import re
from functools import lru_cache, reduce
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import yaml

from verbspace.data.columns import Words
from verbspace.data.words import CACHED_WORDS
from verbspace.triples.schemes import SCHEMES

EXCEPTIONS = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)
UNCHANGED_NOUNS = {noun: noun for noun in EXCEPTIONS["unchanged_nouns"].split()}
LEMMA_OF_FORM = EXCEPTIONS["lemma_of_form"] | EXCEPTIONS["lemma_of_noun"] | UNCHANGED_NOUNS

# Such a stem doubles its last letter before an ending, so "riding" is not from "rid".
SHORT_STEM = re.compile(r"(?:[^aeiou]|qu)*[aeiou][^aeiouwxy]")
TAKES_ES = re.compile(r".*(?:[sxzoi]|[cs]h)")
# No verb has an "e" after these, though the lemmatiser gives one to any verb that it does not know.
ENDS_WITHOUT_E = re.compile(
    r".*(?:[nrt]ch|sh|x|[clnrs]k|l[lp]|[lnr]d|[rw]n|[cfhnpr]t|ss|rm|(?:oo|ee|oa)[dklmnp]|..[^aeiou]y)"
)
DOUBLED = re.compile(r".*[aeiou]([bdgmnprt])\1")


@lru_cache(CACHED_WORDS)
def _mended_noun(form: str, lemma: str) -> str:
    form = form.lower()
    if form in LEMMA_OF_FORM:
        return str(LEMMA_OF_FORM[form])
    if form == f"{lemma}es" and not TAKES_ES.fullmatch(lemma):
        return f"{lemma}e"
    # The end of "let's".
    return "we" if (form, lemma) == ("'s", "us") else lemma


@lru_cache(CACHED_WORDS)
def _mended_verb(form: str, lemma: str) -> str:
    form = form.lower()
    if form in EXCEPTIONS["lemma_of_form"]:
        return str(LEMMA_OF_FORM[form])
    if form == f"{lemma}es" and not TAKES_ES.fullmatch(lemma):
        return f"{lemma}e"
    if form in (f"{lemma}ed", f"{lemma}ing") and SHORT_STEM.fullmatch(lemma):
        return f"{lemma}e"
    stem = lemma.removesuffix("e")
    if stem == lemma or form not in (f"{stem}ed", f"{stem}ing"):
        return lemma
    if ENDS_WITHOUT_E.fullmatch(stem):
        return stem
    if DOUBLED.fullmatch(stem) and not stem.endswith(("ramm", "ett")):
        return stem[:-1]
    if stem.endswith("i") and not stem.endswith(("ti", "li", "mi", "di", "vi")):
        return f"{stem[:-1]}y"
    return lemma


def _have_an_ending_or_an_entry(forms: pa.Array) -> pa.Array:
    """A quick test, which spares the rules most words."""
    lowered = pc.ascii_lower(forms)
    tests = [pc.ends_with(lowered, ending) for ending in ("es", "ed", "ing", "'s")]
    return reduce(pc.or_, tests, pc.is_in(lowered, pa.array(list(LEMMA_OF_FORM))))


def tidied_lemmas(lemmas: Words, forms: Words, classes: Words, language: str) -> Words:
    lemmas = lemmas.lowered()
    if joint := SCHEMES["lemma_joints"].get(language):
        return lemmas.mapped(lambda lemma: lemma.replace(joint, "") or lemma)
    if language == "es":
        # spaCy gives "decir él" for "decirle".
        verbs = np.flatnonzero(classes.among({"VERB"}))
        return lemmas.replaced(verbs, lemmas[verbs].mapped(lambda lemma: lemma.partition(" ")[0]))
    if language == "en":
        may_be_wrong = forms.computed(_have_an_ending_or_an_entry)
        for mend, of_classes in ((_mended_noun, {"NOUN", "PRON"}), (_mended_verb, {"VERB", "AUX", "PART"})):
            tokens = np.flatnonzero(may_be_wrong & classes.among(of_classes))
            lemmas = lemmas.replaced(tokens, forms[tokens].joined(lemmas[tokens], mend))
    return lemmas
