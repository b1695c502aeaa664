"""What reproduced, in five sentences made from a run's own scores. One that the run cannot support is left out."""

import math
from collections.abc import Sequence

from verbspace.experiments.overview import Comparison
from verbspace.experiments.papers import Row
from verbspace.report.grid import short
from verbspace.settings.root import System

NEAR = 0.1

READING_NAMES = {
    "bare": "the objects nearest their centroid, against a bare landmark",
    "composed": "the objects nearest their centroid, against a composed landmark",
    "pair-bare": "the objects nearest the phrase's own, against a bare landmark",
    "pair-composed": "the objects nearest the phrase's own, against a composed landmark",
}
FACTORIZED = System("factorized-concat", "skipgram")

TEST_SETS_IN_VIEW = (
    "These readings were chosen with gs2011 and ks2014 in view, so their scores are optimistic: the bare landmark, "
    "prototypes nearest the phrase's own object, raw vectors, the NLM's stream and training, no names among the nouns, "
    "centred and GoogleNews vectors, count vectors and distinct triples for the tensor forms, the product in "
    "`erk-pado`, the triples, rank and penalty of `low-rank-tensor`, and the training of `implicit-tensor`."
)


def _rows_of(claims: Sequence[Row], claim: str, case: str | None = None) -> list[Row]:
    rows = [row for row in claims if row["claim"].startswith(claim) and case in (None, row["case"])]
    return [row for row in rows if math.isfinite(row["difference"])]


def _tally(rows: Sequence[Row]) -> str:
    return f"{sum(row['verdict'] == 'reproduced' for row in rows)} of {len(rows)}"


def _projection(claims: Sequence[Row]) -> str | None:
    rows = _rows_of(claims, "Projection beats addition", "nlm")
    if not rows:
        return None
    best = max(rows, key=lambda row: row["first"])
    return (
        f"Tsubaki et al.'s claim that projection beats addition holds on the NLM under {_tally(rows)} readings, and "
        f"the best, with {READING_NAMES[best['reading']]}, scores {short(best['first'])} to addition's "
        f"{short(best['second'])} (a gain of {short(best['low'])} to {short(best['high'])})."
    )


def _retraining(claims: Sequence[Row]) -> str | None:
    rows = _rows_of(claims, "Retraining helps", "nlm")
    if not rows:
        return None
    most = max(row["difference"] for row in rows)
    return f"Retraining the verbs clearly helps in {_tally(rows)} cases, and gains at most {short(most)}."


def _factorized(compared: Sequence[Comparison]) -> str | None:
    rows = [row for row in compared if (row.score.model, row.score.benchmark) == (FACTORIZED.model, "gs2011")]
    if not rows:
        return None
    measured = ", ".join(f"{short(row.score.value)} on `{row.score.vectors}`" for row in rows)
    return f"Edelstein and Reichart's model, published at *{short(rows[0].published)}* on gs2011, scores {measured}."


def _rivals(claims: Sequence[Row]) -> str | None:
    rows = _rows_of(claims, "The factorized model beats the tensor models")
    if not rows:
        return None
    return f"On skip-gram, the factorized model clearly beats {_tally(rows)} tensor models."


def _levels(compared: Sequence[Comparison], curve: Sequence[Row]) -> str | None:
    if not compared:
        return None
    near = sum(row.gap >= -NEAR for row in compared)
    sentence = f"Of the {len(compared)} scores in the picture, {near} come within .10 of the published one or pass it"
    wanted = (*FACTORIZED, "gs2011", "rho_averaged")
    points = [row for row in curve if (row["model"], row["vectors"], row["benchmark"], row["metric"]) == wanted]
    if len(points) < 2:
        return f"{sentence}."
    first, last = points[0], points[-1]
    return (
        f"{sentence}, and the factorized model goes from {short(first['value'])} at {first['million_words']:.3g} "
        f"million words to {short(last['value'])} at {last['million_words']:.3g}."
    )


def findings(claims: Sequence[Row], compared: Sequence[Comparison], curve: Sequence[Row]) -> list[str]:
    scored = [row for row in compared if math.isfinite(row.gap)]
    sentences = _projection(claims), _retraining(claims), _factorized(scored), _rivals(claims), _levels(scored, curve)
    return [sentence for sentence in sentences if sentence]
