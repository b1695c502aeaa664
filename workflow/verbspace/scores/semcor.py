"""The `semcor` benchmark, from SemCor's sense tags and WordNet.

For a tagged verb with a noun subject and object, a synonym from its own sense should score above a
synonym from another sense that SemCor attests. Arguments are found by a pattern over SemCor's own
part-of-speech tags. No parser takes part, so the items are the same on every machine.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from verbspace.corpus.wordnet import Sense, WordNet
from verbspace.data.phrases import SLOTS
from verbspace.io.tsv import tsv
from verbspace.scores.splits import RESERVED, shuffled

TOKEN = re.compile(r"<(wf|punc)([^>]*)>([^<]*)<")
ATTRIBUTE = re.compile(r'(\w+)="([^"]*)"')
TAGS_OF = {
    "n": "NN NNS",
    "N": "NNP NNPS",
    "d": "DT PDT PRP$",
    "j": "JJ JJR JJS CD",
    "p": "IN TO",
    "w": "WP WDT",
    "s": "POS",
    "r": "RB",
    "a": "MD",
}
LETTER_OF = {tag: letter for letter, tags in TAGS_OF.items() for tag in tags.split()}
AUXILIARIES = {"has", "have", "had", "do", "does", "did", "n't", "not"}
SUBORDINATORS = {"that", "if", "because", "although", "though", "while", "whether", "unless", "since"}

# A letter for each token. The subject may carry one prepositional phrase, or a relative pronoun.
NOUN_PHRASE = "[djnNs]*"
SUBJECT = rf"(?<![djnNspvV]){NOUN_PHRASE}(?P<subject>[nN])(?:p{NOUN_PHRASE}[nN]|w)?[ar]*"
END_OF_OBJECT = "(?![jnNsaVv])"
CLAUSE = re.compile(rf"{SUBJECT}(?P<verb>V)(?={NOUN_PHRASE}(?P<object>[nN]){END_OF_OBJECT})")
# `semcor-wide` is for tuning. It has four times the items, since its verbs need no subject.
WIDE_CLAUSE = re.compile(rf"(?:{SUBJECT}|(?<![dj]))(?P<verb>V)(?={NOUN_PHRASE}(?P<object>n){END_OF_OBJECT})")
NOUN_ENDINGS = [("s", ""), ("es", ""), ("ies", "y"), ("men", "man")]
FOILS_PER_CLAUSE = 3

# Without a limit, "have" alone would be a fifth of the items.
CONTRASTS_PER_VERB = 40


def _noun(wordnet: WordNet, token: dict[str, str]) -> str | None:
    """SemCor's lemma, which for a name is its kind: person, group or location."""
    word = token.get("lemma", token["form"].lower()).rpartition("_")[2]
    if "lemma" not in token and token["pos"] == "NNS":
        stems = [word.removesuffix(old) + new for old, new in NOUN_ENDINGS if word.endswith(old)]
        word = wordnet.plurals.get(word) or next((stem for stem in stems if stem in wordnet.nouns), word)
    is_untagged_name = token["pos"].startswith("NNP") and "pn" not in token
    return word if word.isalpha() and word in wordnet.nouns and not is_untagged_name else None


def _synonym(wordnet: WordNet, sense: Sense, other: Sense) -> str | None:
    """The one-word synonym most often tagged with this sense, that does not also have the other."""
    shared = {each.lemma for each in wordnet.of_synset[other.synset]}
    options = [
        each
        for each in wordnet.of_synset[sense.synset]
        if each.lemma.isalpha() and each.tagged and each.lemma not in shared | {"be"}
    ]
    return min(options, key=lambda each: (-each.tagged, each.lemma)).lemma if options else None


def _letter(token: dict[str, str], is_wide: bool) -> str:
    form = token["form"].lower()
    pos = token.get("pos", "")
    if pos.startswith("VB") and "lexsn" in token:
        is_wanted = token["lemma"].isalpha() and token["lemma"] != "be" and (is_wide or not form.endswith("ing"))
        return "V" if is_wanted else "v"
    if form in AUXILIARIES:
        return "a"
    if pos.startswith("VB"):
        return "v"
    if form in SUBORDINATORS and pos == "IN":
        return "."
    return LETTER_OF.get(pos, ".")


def tagged_clauses(semcor: Path, wordnet: WordNet, is_wide: bool) -> Iterator[tuple[str, Sense, str]]:
    for path in sorted(semcor.glob("*/tagfiles/*.xml")):
        for sentence in path.read_text("utf-8").split("</s>"):
            tokens = [dict(ATTRIBUTE.findall(attributes), form=form) for _, attributes, form in TOKEN.findall(sentence)]
            letters = "".join(_letter(token, is_wide) for token in tokens)
            for found in (WIDE_CLAUSE if is_wide else CLAUSE).finditer(letters):
                subject, verb, noun = (tokens[found.start(slot)] for slot in SLOTS)
                sense = wordnet.senses.get(f"{verb['lemma']}%{verb['lexsn']}")
                subject_noun = _noun(wordnet, subject) if found["subject"] else None
                if sense and (subject_noun or is_wide) and (object_noun := _noun(wordnet, noun)):
                    yield subject_noun or "", sense, object_noun


def split_of(verb: str, *landmarks: str) -> str:
    if verb in RESERVED or shuffled(verb)[0] % 4 == 0:
        return "heldout"
    return "unused" if RESERVED.intersection(landmarks) else "tuning"


def contrasts_tsv(nltk_data: Path, is_wide: bool = False) -> str:
    wordnet = WordNet(nltk_data / "wordnet")
    contrasts = set()
    for subject, sense, noun in tagged_clauses(nltk_data / "semcor", wordnet, is_wide):
        others = sorted(
            (each for each in wordnet.of_lemma[sense.lemma] if each.tagged and each != sense),
            key=lambda each: each.number,
        )
        options = [(_synonym(wordnet, sense, other), _synonym(wordnet, other, sense)) for other in others]
        usable = list(dict.fromkeys((synonym, foil) for synonym, foil in options if synonym and foil))
        contrasts |= {(sense.lemma, subject, noun, synonym, foil) for synonym, foil in usable[:FOILS_PER_CLAUSE]}
    by_verb = groupby(sorted(contrasts), itemgetter(0))
    kept = [row for _, rows in by_verb for row in sorted(rows, key=lambda row: shuffled(*row))[:CONTRASTS_PER_VERB]]
    columns = ("verb", "subject", "object", "synonym", "foil", "split")
    rows = (dict(zip(columns, (*row, split_of(row[0], *row[3:])), strict=True)) for row in sorted(kept))
    return tsv(columns, rows)
