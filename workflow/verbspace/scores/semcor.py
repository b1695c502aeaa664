"""The `semcor` benchmark, from SemCor's sense tags and WordNet.

For a tagged verb with a noun subject and object, a synonym from its own sense should score above a
synonym from another sense that SemCor attests. Arguments are found by a pattern over SemCor's own
part-of-speech tags. No parser takes part, so the items are the same on every machine.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from verbspace.data.phrases import SLOTS
from verbspace.io.tsv import tsv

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
CLAUSE = re.compile(
    rf"(?<![djnNspvV]){NOUN_PHRASE}(?P<subject>[nN])(?:p{NOUN_PHRASE}[nN]|w)?[ar]*(?P<verb>V)"
    rf"(?={NOUN_PHRASE}(?P<object>[nN])(?![jnNsaVv]))"
)
NOUN_ENDINGS = [("s", ""), ("es", ""), ("ies", "y"), ("men", "man")]
FOILS_PER_CLAUSE = 3

# Without a limit, "have" alone would be a fifth of the items.
CONTRASTS_PER_VERB = 40

# The verbs and landmarks of gs2011 and ks2014. A contrast that uses one is never for tuning.
RESERVED = {
    "accept", "achieve", "acquire", "address", "allege", "ask", "attend", "attract", "bear", "begin", "bribe",
    "buy", "cause", "close", "collect", "consider", "cross", "cut", "depict", "develop", "discuss", "draw", "drink",
    "emphasise", "encourage", "exercise", "express", "face", "fight", "follow", "hear", "help", "hold", "increase",
    "join", "judge", "leave", "lift", "like", "meet", "move", "need", "offer", "operate", "pass", "pay", "picture",
    "play", "pose", "pour", "present", "produce", "provide", "publish", "purchase", "raise", "reach", "read",
    "receive", "reduce", "remember", "require", "run", "satisfy", "say", "sell", "send", "set", "share", "show",
    "shut", "spell", "start", "state", "stress", "stretch", "suffer", "supply", "test", "try", "use", "visit",
    "wave", "win", "write",
}  # fmt: skip


class Sense(NamedTuple):
    lemma: str
    synset: str
    number: int
    tagged: int


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.senses: dict[str, Sense] = {}
        self.of_lemma: dict[str, list[Sense]] = defaultdict(list)
        self.of_synset: dict[str, list[Sense]] = defaultdict(list)
        self.nouns = set()
        for line in (folder / "index.sense").read_text("utf-8").splitlines():
            key, synset, number, tagged = line.split()
            lemma, _, kind = key.partition("%")
            if kind[0] == "1":
                self.nouns.add(lemma)
            elif kind[0] == "2":
                sense = Sense(lemma, synset, int(number), int(tagged))
                self.senses[key] = sense
                self.of_lemma[lemma].append(sense)
                self.of_synset[synset].append(sense)
        self.plurals = dict(line.split()[:2] for line in (folder / "noun.exc").read_text("utf-8").splitlines())

    def noun(self, token: dict[str, str]) -> str | None:
        """SemCor's lemma, which for a name is its kind: person, group or location."""
        word = token.get("lemma", token["form"].lower()).rpartition("_")[2]
        if "lemma" not in token and token["pos"] == "NNS":
            stems = [word.removesuffix(old) + new for old, new in NOUN_ENDINGS if word.endswith(old)]
            word = self.plurals.get(word) or next((stem for stem in stems if stem in self.nouns), word)
        is_untagged_name = token["pos"].startswith("NNP") and "pn" not in token
        return word if word.isalpha() and word in self.nouns and not is_untagged_name else None

    def synonym(self, sense: Sense, other: Sense) -> str | None:
        """The one-word synonym most often tagged with this sense, that does not also have the other."""
        shared = {each.lemma for each in self.of_synset[other.synset]}
        options = [
            each
            for each in self.of_synset[sense.synset]
            if each.lemma.isalpha() and each.tagged and each.lemma not in shared | {"be"}
        ]
        return min(options, key=lambda each: (-each.tagged, each.lemma)).lemma if options else None


def _letter(token: dict[str, str]) -> str:
    form = token["form"].lower()
    pos = token.get("pos", "")
    if pos.startswith("VB") and "lexsn" in token:
        return "V" if token["lemma"].isalpha() and token["lemma"] != "be" and not form.endswith("ing") else "v"
    if form in AUXILIARIES:
        return "a"
    if pos.startswith("VB"):
        return "v"
    if form in SUBORDINATORS and pos == "IN":
        return "."
    return LETTER_OF.get(pos, ".")


def _clauses(semcor: Path, wordnet: WordNet) -> Iterator[tuple[str, Sense, str]]:
    for path in sorted(semcor.glob("*/tagfiles/*.xml")):
        for sentence in path.read_text("utf-8").split("</s>"):
            tokens = [dict(ATTRIBUTE.findall(attributes), form=form) for _, attributes, form in TOKEN.findall(sentence)]
            for found in CLAUSE.finditer("".join(map(_letter, tokens))):
                subject, verb, noun = (tokens[found.start(slot)] for slot in SLOTS)
                sense = wordnet.senses.get(f"{verb['lemma']}%{verb['lexsn']}")
                if sense and (subject_noun := wordnet.noun(subject)) and (object_noun := wordnet.noun(noun)):
                    yield subject_noun, sense, object_noun


def _shuffled(*words: str) -> bytes:
    return hashlib.sha256(" ".join(words).encode()).digest()


def _split(verb: str, *landmarks: str) -> str:
    if verb in RESERVED or _shuffled(verb)[0] % 4 == 0:
        return "heldout"
    return "unused" if RESERVED.intersection(landmarks) else "tuning"


def contrasts_tsv(nltk_data: Path) -> str:
    wordnet = WordNet(nltk_data / "wordnet")
    contrasts = set()
    for subject, sense, noun in _clauses(nltk_data / "semcor", wordnet):
        others = sorted(
            (each for each in wordnet.of_lemma[sense.lemma] if each.tagged and each != sense),
            key=lambda each: each.number,
        )
        options = [(wordnet.synonym(sense, other), wordnet.synonym(other, sense)) for other in others]
        usable = list(dict.fromkeys((synonym, foil) for synonym, foil in options if synonym and foil))
        contrasts |= {(sense.lemma, subject, noun, synonym, foil) for synonym, foil in usable[:FOILS_PER_CLAUSE]}
    by_verb = groupby(sorted(contrasts), itemgetter(0))
    kept = [row for _, rows in by_verb for row in sorted(rows, key=lambda row: _shuffled(*row))[:CONTRASTS_PER_VERB]]
    columns = ("verb", "subject", "object", "synonym", "foil", "split")
    rows = (dict(zip(columns, (*row, _split(row[0], *row[3:])), strict=True)) for row in sorted(kept))
    return tsv(columns, rows)
