"""The tables of docs/reproduction.md, for score_tables.py."""

from collections.abc import Callable, Sequence
from functools import partial

from measured import Measured, Row, Table, bounds, is_of_measure, italic, number, system_of, value, with_interval

from verbspace.experiments.claims import cases, verdict
from verbspace.experiments.papers import EDELSTEIN_TABLE_1, EDELSTEIN_VECTORS
from verbspace.experiments.published import NOT_AVAILABLE, published
from verbspace.report.findings import NEAR
from verbspace.report.grid import METRIC_NAMES, short
from verbspace.scores.results import WORD_MODEL
from verbspace.settings.root import System

INDIVIDUAL = "gs2011 individual"
BOTH_BENCHMARKS = ("gs2011 averaged", INDIVIDUAL, "ks2014 averaged", "ks2014 individual")

TSUBAKI_VECTORS = {"nlm": "NLM", "sds": "SDS", "skipgram": "Skip-gram"}
TSUBAKI_MODELS = (
    "add-bare", "w2v-sum", "multiply-bare", "cocomp-add", "cocomp-add-composed", "cocomp-pair-add-bare",
    "cocomp-pair-add", "cocomp-multiply", "c-nlm", "coc-nlm", "coc-nlm-pair-bare", "erk-pado", "erk-pado-composed",
)  # fmt: skip
READINGS = {
    "bare": "Centroid, bare",
    "composed": "Centroid, composed",
    "pair-bare": "Own object, bare",
    "pair-composed": "Own object, composed",
}
OTHER_MODELS = {
    "ppmi-counts": (
        "kronecker", "relational", "copy-subject", "copy-object", "frobenius-add", "frobenius-multiply",
        "frobenius-outer",
    ),
    "googlenews-sample": ("copy-subject", "copy-object"),
    "nmf": ("van-de-cruys", "van-de-cruys-composed"),
    "ppmi-svd": ("low-rank-tensor", "fulladd", "lexfunc", "fulllex", "add-weighted", "multiply-weighted"),
    "none": ("implicit-tensor",),
}  # fmt: skip
OTHER_SYSTEMS = [System(model, vectors) for vectors, models in OTHER_MODELS.items() for model in models]


def _published(system: System, measure: str) -> str:
    benchmark, _, kind = measure.partition(" ")
    quoted = published(system, benchmark, f"rho_{kind}")
    return italic(quoted.value) if quoted else ""


def _measured(run: Measured, system: System, measures: Sequence[str]) -> list[str]:
    """Only scores against mean ratings have room for their intervals."""
    return [(with_interval if each.endswith("averaged") else value)(run.score(system, each)) for each in measures]


def _best(rows: Sequence[Row], label: Callable[[Row], str]) -> str:
    best = max((row for row in rows if row["value"]), key=number, default=None)
    return f"{value(best, 2)}, `{label(best)}`" if best else ""


def _choice(row: Row) -> str:
    return f"{row['setting']}: {row['at'].lower()}"


def gaps(run: Measured) -> Table:
    table = [["System", "Measure", "Measured", "*Published*", "Best of all vectors", "Best of all choices"]]
    for row in run.rows("papers/overview"):
        system = system_of(row)
        measure = f"{row['benchmark']} {METRIC_NAMES[row['metric']]}"
        quoted = _published(system, measure)
        if quoted and number(row, "gap") < -NEAR:
            of_model = [each for each in run.results if each["model"] == system.model and is_of_measure(each, measure)]
            best = _best(of_model, lambda each: each["vectors"]), _best(run.choices(system, measure), _choice)
            table.append([f"`{system.model}` on `{system.vectors}`", measure, value(row, 2), quoted, *best])
    return table


def w2v_all(run: Measured) -> Table:
    rows = run.rows("papers/w2v-all")

    def span(association: str, vectors: str) -> str:
        own = [number(row, "gs2011") for row in rows if (row["association"], row["vectors"]) == (association, vectors)]
        return f"{short(min(own), 2)} to {short(max(own), 2)}" if own else ""

    table = [["`w2v-all` on gs2011 averaged", *EDELSTEIN_VECTORS]]
    for association in dict.fromkeys(row["association"] for row in rows):
        table.append([f"`association: {association}`", *(span(association, each) for each in EDELSTEIN_VECTORS)])
    return table


def tsubaki(run: Measured) -> Table:
    compared = [row for row in run.rows("papers/overview") if row["metric"] == "rho_individual"]
    table = [["Model", *TSUBAKI_VECTORS.values(), "*Published*"]]
    for model in TSUBAKI_MODELS:
        cells = [with_interval(run.score(System(model, vectors), INDIVIDUAL)) for vectors in TSUBAKI_VECTORS]
        own = [row for row in compared if row["model"] == model]
        quoted = "; ".join(f"{italic(row['published'])} on {TSUBAKI_VECTORS[row['vectors']]}" for row in own)
        table.append([f"`{model}`", *cells, quoted or NOT_AVAILABLE])
    on_simlex = {row["vectors"]: row for row in run.results if row["model"] == WORD_MODEL}
    table.append(["The vectors, on SimLex-999", *(value(on_simlex.get(each)) for each in TSUBAKI_VECTORS), ""])
    return table


def _verdict(row: Row) -> str:
    is_of_likeness = next(case.is_of_likeness for case in cases() if case.claim == row["claim"])
    outcome = row["verdict"]
    if outcome != "undecided":
        by_verb = verdict(number(row, "low_by_verb"), number(row, "high_by_verb"), is_of_likeness)
        outcome = f"**{outcome}**" if by_verb == outcome else f"**{outcome}**†"
    difference = f"{number(row, 'difference'):+.2f}".replace("0.", ".")
    return f"{outcome} {difference} {bounds(row)}"


def tsubaki_claims(run: Measured) -> Table:
    verdicts: dict[str, dict[str, str]] = {}
    for row in run.rows("papers/claims"):
        if (row["paper"], row["case"]) == ("tsubaki", "nlm"):
            verdicts.setdefault(row["claim"], {})[row["reading"]] = _verdict(row)
    rows = [[claim, *(by_reading.get(each, "") for each in READINGS)] for claim, by_reading in verdicts.items()]
    return [["Claim", *READINGS.values()], *rows]


def edelstein(run: Measured) -> Table:
    table = [["Model", "Vectors", *BOTH_BENCHMARKS]]
    for model in EDELSTEIN_TABLE_1:
        quoted = [_published(System(model, "skipgram"), measure) for measure in BOTH_BENCHMARKS]
        table.append([f"`{model}`", "*published*", *quoted])
        for vectors in EDELSTEIN_VECTORS:
            table.append(["", vectors, *_measured(run, System(model, vectors), BOTH_BENCHMARKS)])
    return table


def edelstein_claims(run: Measured) -> Table:
    rows = [row for row in run.rows("papers/claims") if row["paper"] == "edelstein"]
    return [["Claim", "Case", "Verdict"], *([row["claim"], row["case"].split(":")[0], _verdict(row)] for row in rows)]


def other_systems(run: Measured) -> Table:
    measures = [*BOTH_BENCHMARKS[:3], "semcor"]
    table = [["Model", "Vectors", *measures, "*Published*"]]
    for system in OTHER_SYSTEMS:
        quoted = "; ".join(f"{score} {each}" for each in BOTH_BENCHMARKS if (score := _published(system, each)))
        table.append([f"`{system.model}`", system.vectors, *_measured(run, system, measures), quoted or NOT_AVAILABLE])
    return table


def _by_setting(run: Measured, system: System, measure: str) -> dict[str, str]:
    """For each setting that is swept, its values with their scores."""
    cells: dict[str, list[str]] = {}
    for row in run.choices(system, measure):
        cells.setdefault(row["setting"], []).append(f"{row['at'].lower()} {value(row, 2)}")
    return {setting: "; ".join(scores) for setting, scores in cells.items()}


def choices(models: Sequence[str], vectors: str, measure: str, run: Measured) -> Table:
    columns = [_by_setting(run, System(model, vectors), measure) for model in models]
    table = [[f"On `{vectors}`, {measure}", *(f"`{model}`" for model in models)]]
    for setting in dict.fromkeys(setting for column in columns for setting in column):
        table.append([f"`{setting}`", *(column.get(setting, "") for column in columns)])
    return table


def other_choices(run: Measured) -> Table:
    measures = "gs2011 averaged", "ks2014 averaged"
    table = [["Model", "Setting", *measures]]
    for system in OTHER_SYSTEMS:
        columns = [_by_setting(run, system, measure) for measure in measures]
        for setting in columns[0]:
            table.append([f"`{system.model}`", f"`{setting}`", *(column[setting] for column in columns)])
    return table


TABLES: dict[str, Callable[[Measured], Table]] = {
    "gaps": gaps,
    "w2v-all": w2v_all,
    "tsubaki": tsubaki,
    "tsubaki-claims": tsubaki_claims,
    "edelstein": edelstein,
    "edelstein-claims": edelstein_claims,
    "other-systems": other_systems,
    "prototype-choices": partial(choices, ["cocomp-add", "cocomp-pair-add-bare"], "nlm", INDIVIDUAL),
    "retraining-choices": partial(choices, ["c-nlm", "coc-nlm", "coc-nlm-pair-bare"], "nlm", INDIVIDUAL),
    "factorized-choices": partial(choices, EDELSTEIN_TABLE_1[2:], "skipgram", "gs2011 averaged"),
    "other-choices": other_choices,
}
