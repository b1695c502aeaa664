"""What the stored usage of verbs is made of."""

import numpy as np

# The kinds of company that a verb and its object keep, and how many numbers stand for each.
COMPANY_WIDTHS = {"subjects": 32, "grammar": 40, "prepositions": 24, "words": 32}


def by_kind(company: np.ndarray) -> dict[str, np.ndarray]:
    """A view of each kind's columns."""
    edges = np.cumsum(list(COMPANY_WIDTHS.values()))[:-1]
    return dict(zip(COMPANY_WIDTHS, np.split(company, edges, axis=1), strict=True))


def predicate(verb: str, preposition: str) -> str:
    """`rely on`. The space keeps it apart from a verb with a particle, such as `take_on`."""
    return f"{verb} {preposition}" if preposition else verb
