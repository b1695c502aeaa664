"""The tuning sets, and what keeps them apart from the test sets."""

import hashlib

# These are made from the other sets.
OPEN_COINCO = "coinco-dev-open"
SWAPPED = "swapped-clauses"
COMPOSED = "composed-pairs"
DERIVED_SETS = (OPEN_COINCO, SWAPPED, COMPOSED)

# For each score, the share of each tuning set in its loss. semcor has the most, since only context can settle it.
SHARES = {
    "similarity": {
        "semcor-tuning": 0.2,
        "semcor-wide": 0.35,
        "coinco-dev": 0.15,
        "stsb-svo-tuning": 0.1,
        COMPOSED: 0.1,
        "simverb": 0.05,
        "relpron-dev": 0.05,
    },
    "paraphrase": {"semcor-wide": 0.5, "coinco-dev": 0.35, OPEN_COINCO: 0.15},
    "plausibility": {"sp10k-objects-tuning": 0.35, "sp10k-subjects-tuning": 0.35, SWAPPED: 0.2, "relpron-dev": 0.1},
}
TUNING_SETS = sorted({name for shares in SHARES.values() for name in shares} - set(DERIVED_SETS))

# The verbs and landmarks of gs2011 and ks2014.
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


def shuffled(*words: str) -> bytes:
    """A key for an order that looks random, and is the same everywhere."""
    return hashlib.sha256(" ".join(words).encode()).digest()
