"""A small corpus with three topics, and ratings that follow them."""

import csv
import io
import random
from itertools import combinations

from helpers import conllu, write
from verbspace.runtime.overlays import defaults

TOPICS = {
    "kitchen": (["chef", "baker", "waiter"], ["cook", "serve", "prepare"], ["meal", "soup", "dinner", "cake"]),
    "office": (
        ["manager", "director", "banker"],
        ["manage", "own", "acquire"],
        ["company", "firm", "business", "bank"],
    ),
    "press": (["author", "editor", "reporter"], ["publish", "review", "print"], ["book", "article", "story", "report"]),
}
PLACES = {"kitchen": "restaurant", "office": "city", "press": "library"}


def clauses(count, seed):
    chance = random.Random(seed)
    for _ in range(count):
        topic = chance.choice(list(TOPICS))
        subjects, verbs, objects = TOPICS[topic]
        # Some people are objects and some things subjects, so that nouns have both roles.
        roles = [subjects, objects] if chance.random() < 0.85 else [objects, subjects]
        verb = "handle" if chance.random() < 0.1 else chance.choice(verbs)
        yield chance.choice(roles[0]), verb, chance.choice(roles[1]), PLACES[topic]


def text(count=1500, seed=0):
    return "".join(f"The {s} {v.removesuffix('e')}ed the {o} in the old {p}.\n" for s, v, o, p in clauses(count, seed))


MARKUP = "<img src=x onerror=alert(1)>"


def speeches():
    """Early speeches are mostly of the kitchen, and late ones of the press. Just one speaks of hoarding gold."""
    chance = random.Random(0)
    sentences = {topic: [line for line in text(4500).splitlines() if place in line] for topic, place in PLACES.items()}
    rows = [["year", "party", "source", "text"]]
    for year in range(1950, 2010):
        shares = [6, 2, 1] if year < 1980 else [1, 2, 6]
        lines = [sentences[topic].pop() for topic in chance.choices(list(TOPICS), shares, k=40)]
        lines += ["The company relies on volunteers.", "The banker did not own the firm.", "The chef gave up the job."]
        lines += ["The waiter gave."] * (year == 1955)
        lines += ["The banker hoarded the gold."] * 200 * (year == 1960)
        lines += ["The editor printed the <zz>story</zz> & the </p><q>book."] * (year == 1990)
        rows.append([year, MARKUP if year % 2 else "Green", f"=radio {year}", " ".join(lines)])
    table = io.StringIO()
    csv.writer(table).writerows(rows)
    return table.getvalue()


def trees(count=600, seed=0):
    return conllu(
        *(
            f"{s}//NOUN/NN/2/nsubj {v}s/{v}/VERB/VBZ/0/root {o}//NOUN/NN/2/obj "
            f"in//ADP/IN/6/case old//ADJ/JJ/6/amod {p}//NOUN/NN/2/obl"
            for s, v, o, p in clauses(count, seed)
        )
    )


def ratings(folder):
    phrases = [(topic, f"{s[i]} {v[i]} {o[i]}") for topic, (s, v, o) in TOPICS.items() for i in range(3)]
    rows = [
        f"{rater} {left} {right} {(5 if a == b else 1) + (rater + number) % 3}"
        for number, ((a, left), (b, right)) in enumerate(combinations(phrases, 2))
        for rater in (1, 2)
    ]
    return write(
        folder / "toy.txt", "\n".join(["annotator subject1 verb1 object1 subject2 verb2 object2 score", *rows])
    )


def landmarks(folder):
    rows = [
        f"p{rater} handle {s[i]} {o[i]} {verbs[i]} {(5 if topic == other else 1) + (rater + i) % 3}"
        for topic, (s, _, o) in TOPICS.items()
        for other, (_, verbs, _) in TOPICS.items()
        for i in range(3)
        for rater in (1, 2)
    ]
    return write(folder / "senses.txt", "\n".join(["participant verb subject object landmark input", *rows]))


def settings(folder, **changes):
    """One model on one set of vectors, with nothing to download."""
    return {
        "output": "out",
        "corpus": ["corpus"],
        "offline": True,
        "data_folders": ["data"],
        "resamples": 50,
        "explorer": False,
        "vectors": {"skipgram": False, "ppmi-svd": {"dimensions": 12}},
        "models": ["add"],
        "benchmarks": dict.fromkeys(defaults()["benchmarks"], False) | {"toy": {"path": str(ratings(folder))}},
    } | changes
