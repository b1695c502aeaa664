"""Three readings of "subject" and "object", each a filter on the one table of arguments."""

from typing import NamedTuple

import numpy as np

from verbspace.triples.arguments import LINKS, RELATIONS, Arcs


class View(NamedTuple):
    subject: tuple[str, ...]
    object: tuple[str, ...]
    links: tuple[str, ...]
    pronouns: bool


VIEWS = {
    # Edelstein and Reichart
    "surface": View(
        ("subject", "passive_subject", "passive_indirect"),
        ("object", "indirect", "agent", "oblique", "complement"),
        ("direct", "relativizer"),
        pronouns=True,
    ),
    # Tsubaki et al.
    "direct": View(("subject",), ("object",), ("direct",), pronouns=False),
    "logical": View(
        ("subject", "agent"),
        ("object", "passive_subject"),
        ("direct", "conjunct", "shared", "control", "relative"),
        pronouns=True,
    ),
}
ROLES = ("subject", "object")


def select(arcs: Arcs, is_pronoun: np.ndarray, view: View, relations: tuple[str, ...]) -> Arcs:
    wanted = np.isin(RELATIONS, relations)[arcs.relation] & np.isin(LINKS, view.links)[arcs.link]
    return arcs.where(wanted if view.pronouns else wanted & ~is_pronoun[arcs.noun])
