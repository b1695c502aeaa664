"""Three readings of "subject" and "object", each a filter on the one table of arguments."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from verbspace.data.columns import Words

RELATIONS = (
    "subject", "passive_subject", "passive_indirect", "passive_oblique",
    "object", "indirect", "agent", "oblique", "complement",
)  # fmt: skip

# `relativizer` is the direct arc to "who" or "that", kept beside the `relative` link to its noun.
# Likewise `quantifier` is the arc to "some", kept beside the `partitive` link to "soldiers" in "some of the soldiers".
LINKS = ("direct", "relativizer", "conjunct", "shared", "control", "relative", "quantifier", "partitive")


class Arguments(NamedTuple):
    """What a view needs to know of each argument."""

    relation: Words
    link: Words
    is_pronoun: np.ndarray

    @classmethod
    def of(cls, table: pa.Table) -> Arguments:
        """From a stored table of arguments."""
        return cls(Words.of(table["relation"]), Words.of(table["link"]), table["pronoun"].to_numpy())


class View(NamedTuple):
    relations_of_role: Mapping[str, tuple[str, ...]]
    links: tuple[str, ...]
    has_pronouns: bool

    def in_relations(self, relations: Collection[str], arguments: Arguments) -> np.ndarray:
        is_kept = arguments.relation.among(relations) & arguments.link.among(self.links)
        return is_kept if self.has_pronouns else is_kept & ~arguments.is_pronoun

    def in_role(self, role: str, arguments: Arguments) -> np.ndarray:
        """Which of the arguments are this view's subjects, or its objects."""
        return self.in_relations(self.relations_of_role[role], arguments)


VIEWS = {
    # Edelstein and Reichart
    "surface": View(
        {
            "subject": ("subject", "passive_subject", "passive_indirect", "passive_oblique"),
            "object": ("object", "indirect", "agent", "oblique", "complement"),
        },
        links=("direct", "relativizer", "quantifier"),
        has_pronouns=True,
    ),
    # Tsubaki et al.
    "direct": View(
        {"subject": ("subject",), "object": ("object",)}, links=("direct", "quantifier"), has_pronouns=False
    ),
    "logical": View(
        {"subject": ("subject", "agent"), "object": ("object", "passive_subject")},
        links=("direct", "conjunct", "shared", "control", "relative", "partitive"),
        has_pronouns=True,
    ),
}
LOGICAL = VIEWS["logical"]
