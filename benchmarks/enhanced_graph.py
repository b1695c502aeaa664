"""Score the logical view, read from a UD treebank's basic trees, against the treebank's own enhanced graph.

The graph is read by the `conllu` package and by none of our code, so this tests the extractor's rules.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import conllu

from verbspace.corpus.findings import Findings
from verbspace.data.phrases import ROLES
from verbspace.data.views import LINKS, LOGICAL
from verbspace.parse.files import read_parses
from verbspace.runtime.configure import resolve
from verbspace.runtime.overlays import Overlay
from verbspace.triples.extraction import Extraction

ROLE_OF_LABEL = {
    "nsubj": "subject",
    "nsubj:xsubj": "subject",
    "obl:agent": "subject",
    "obj": "object",
    "nsubj:pass": "object",
    "nsubj:pass:xsubj": "object",
}
NOMINAL = ("NOUN", "PROPN", "PRON", "DET")


class Arc(NamedTuple):
    """`sentence` counts from 0, and `verb` and `noun` are the treebank's word ids."""

    sentence: int
    verb: int
    role: str
    noun: int


def _sentence_arcs(number: int, sentence: conllu.TokenList) -> Iterator[tuple[Arc, str]]:
    words = {word["id"]: word for word in sentence if isinstance(word["id"], int)}
    passives = {word["head"] for word in words.values() if word["deprel"] == "aux:pass"}
    for noun in words.values():
        for label, head in noun["deps"] or ():
            verb = words.get(head)
            if verb and verb["upos"] == "VERB" and verb["lemma"] != "be" and noun["upos"] in NOMINAL:
                # A passive infinitive's subject has the label of an active one's.
                role = "object" if label == "nsubj:xsubj" and head in passives else ROLE_OF_LABEL.get(label)
                if role:
                    is_basic = (noun["head"], noun["deprel"]) == (head, label)
                    yield Arc(number, head, role, noun["id"]), "basic" if is_basic else "enhanced"


def graph_arcs(sentences: list[conllu.TokenList]) -> dict[Arc, str]:
    """Each with whether the basic tree has it too."""
    return dict(arc for numbered in enumerate(sentences) for arc in _sentence_arcs(*numbered))


def our_arcs(treebank: Path) -> dict[Arc, str]:
    """Each with its link."""
    settings = resolve([Overlay({"corpus": str(treebank)})], Path.cwd())
    found = {}
    for parses in read_parses(settings, Findings()):
        extraction = Extraction(parses, "en", settings.words)
        tree = extraction.tree
        ids = (tree.token - tree.sentence_start + 1).tolist()
        for role in ROLES:
            arcs = extraction.arcs_in_role(LOGICAL, role)
            for verb, noun, link in zip(arcs.verb, arcs.noun, arcs.link, strict=True):
                found[Arc(int(tree.sentence[verb]), ids[verb], role, ids[noun])] = LINKS[link]
    return found


def _kind(arc: Arc, ours: dict[Arc, str], theirs: dict[Arc, str], sentence: conllu.TokenList) -> str:
    """Of an arc that only one side has: by what the other side has in its place, or else by how it was reached."""
    own, others = (ours, theirs) if arc in ours else (theirs, ours)
    if any(arc._replace(role=role) in others for role in ROLES):
        return "the other role"
    rivals = [other for other in others if other[:3] == arc[:3] and other not in own]
    if "partitive" in map(ours.get, [arc, *rivals]):
        return "quantifier"
    words = {word["id"]: word for word in sentence}
    for rival in rivals:
        first, last = sorted((arc.noun, rival.noun))
        if words[last]["deprel"] == "flat" or words[first + 1]["form"] == "-":
            return "another part of the name or word"
    return own[arc]


def _marked(arc: Arc, sentence: conllu.TokenList) -> str:
    marks = {arc.verb: "*{}*", arc.noun: "[{}]"}
    words = [word for word in sentence if isinstance(word["id"], int)]
    return " ".join(marks.get(word["id"], "{}").format(word["form"]) for word in words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--show", action="store_true", help="Print each disagreement in its sentence.")
    given = parser.parse_args()
    sentences = conllu.parse(given.treebank.read_text("utf-8"))
    theirs = graph_arcs(sentences)
    ours = our_arcs(given.treebank)
    shared = len(theirs.keys() & ours.keys())
    print(f"{len(theirs)} arcs in the graph: recall {shared / len(theirs):.3f}, precision {shared / len(ours):.3f}")
    for side, arcs, others in (("missed", theirs, ours), ("extra", ours, theirs)):
        alone = sorted((_kind(arc, ours, theirs, sentences[arc.sentence]), arc) for arc in arcs.keys() - others.keys())
        print(side, dict(Counter(kind for kind, _ in alone)))
        for kind, arc in alone if given.show else ():
            print(f"  {kind} {arc.role}: {_marked(arc, sentences[arc.sentence])}")


if __name__ == "__main__":
    main()
