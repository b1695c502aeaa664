"""CoInCo (Kremer et al. 2014): substitutes that people proposed for a word in its sentence.

The items are the verbs that have a noun object. Arguments are found by a pattern over CoInCo's own word classes,
since every content word is a target. No parser takes part, so the items are the same on every machine.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from verbspace.data.phrases import Phrase
from verbspace.io.textfiles import read_lines
from verbspace.scores.benchmark import Benchmark, Pair
from verbspace.scores.function_words import FUNCTION_LETTERS, SUBJECT_PRONOUNS

ENCODING = "latin-1"

# A letter for each token: V, N, J or R for a target, and else as in `FUNCTION_LETTERS`.
NOUN_PHRASE = "[dsJNx]*"
# It may carry a prepositional phrase or a relative pronoun, and may hand itself on, as in "he wants to go".
SUBJECT = rf"(?<![dsJNxpV]){NOUN_PHRASE}(?P<subject>[Ni])(?:p{NOUN_PHRASE}[Nx]|w)?[abnR]*(?:Vp)?"
# A noun with a verb after it is that verb's subject.
OBJECT = rf"(?P<determiner>d)?{NOUN_PHRASE}(?P<object>N)(?![JNsxabV])"
CLAUSE = re.compile(rf"(?:{SUBJECT})?(?<![dsJ])(?P<verb>V)(?={OBJECT})")


class Target(NamedTuple):
    """`entry` is as in the files: `draw.V`."""

    entry: str
    number: str

    @property
    def lemma(self) -> str:
        return self.entry.rpartition(".")[0].lower()


def _sentences(path: Path) -> dict[str, dict[int, Target]]:
    """Each sentence's targets, by their place in it."""
    sentences: dict[str, dict[int, Target]] = defaultdict(dict)
    for _, line in read_lines(path, ENCODING):
        entry, number, place, sentence = line.split("\t")
        sentences[sentence][int(place)] = Target(entry, number)
    return sentences


def _letter(word: str, target: Target | None) -> str:
    if word in FUNCTION_LETTERS and not (target and target.entry.endswith(".V") and target.lemma != "be"):
        return FUNCTION_LETTERS[word]
    if target:
        return target.entry[-1]
    return "x" if word[0].isalnum() else "."


def _clauses(sentence: str, targets: Mapping[int, Target]) -> Iterator[tuple[Target, Phrase]]:
    words = sentence.split()
    letters = "".join(_letter(word, targets.get(place)) for place, word in enumerate(words))

    def lemma(place: int) -> str:
        if place < 0:
            return ""
        return words[place] if words[place] in SUBJECT_PRONOUNS else targets[place].lemma

    for found in CLAUSE.finditer(letters):
        subject, verb, noun = (found.start(slot) for slot in ("subject", "verb", "object"))
        is_passive = letters[:verb].rstrip("nR").endswith("b") and not words[verb].endswith("ing")
        # As in "imports from developing nations".
        may_be_attribute = words[verb].endswith(("ing", "ed")) and subject < 0 and not found["determiner"]
        phrase = Phrase(lemma(subject), lemma(verb), lemma(noun))
        if not is_passive and not may_be_attribute and "".join(phrase).isalpha():
            yield targets[verb], phrase


def _lists(path: Path) -> dict[str, list[str]]:
    """From lines of `key :: first;second`."""
    lines = (line.partition("::") for _, line in read_lines(path, ENCODING))
    return {key.strip(): [each.strip() for each in listed.split(";") if each.strip()] for key, _, listed in lines}


def read_coinco(name: str, paths: Sequence[Path], split: str | None) -> Benchmark:
    """A verb's candidates are the single words that anybody proposed for it, in any sentence."""
    sentence_file, gold_file, candidate_file = paths
    gold = _lists(gold_file)
    candidates = _lists(candidate_file)
    clauses = [clause for sentence in _sentences(sentence_file).items() for clause in _clauses(*sentence)]
    pairs = []
    for item, (target, phrase) in enumerate(clauses):
        proposals = (each.rpartition(" ") for each in gold[f"{target.entry} {target.number}"])
        votes = {word.lower(): float(count) for word, _, count in proposals}
        verbs = sorted({word.lower() for word in candidates[target.entry] if word.isalpha()} - {phrase.verb})
        # Where every candidate is right, there is nothing to tell apart.
        if 0 < len(votes.keys() & verbs) < len(verbs):
            pairs += [
                Pair(item, phrase.verb, phrase, phrase._replace(verb=verb), [votes.get(verb, 0)]) for verb in verbs
            ]
    return Benchmark(name, "substitution", pairs)
