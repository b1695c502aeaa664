import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr
from sklearn.metrics import average_precision_score

from helpers import SHARED, needs_shared, write
from verbspace import InputError
from verbspace.corpus.nltk_data import corpora_folder
from verbspace.counts.lexicon import choose_lemmas
from verbspace.data.phrases import Phrase
from verbspace.io.digests import file_digest
from verbspace.io.tsv import tsv
from verbspace.report.latex import latex_table
from verbspace.runtime.overlays import defaults
from verbspace.scores import metrics, semcor
from verbspace.scores.benchmark import Benchmark, Pair
from verbspace.scores.readers import read_benchmark
from verbspace.scores.results import Score, score_rows
from verbspace.scores.significance import differences, rater_ceiling
from verbspace.settings.root import System

ROWS = [
    ["participant", "verb", "subject", "object", "landmark", "input"],
    ["p1", "draw", "man", "sword", "pull", "6.5"],
    ["p2", "draw", "man", "sword", "pull", "7"],
    ["p1", "draw", "null", "café", "attract", "2"],
]


def saved(rows, delimiter=" ", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **options).writerows(rows)
    return text.getvalue()


def with_commas(rows):
    return [[cell.replace(".", ",") for cell in row] for row in rows]


@pytest.mark.parametrize(
    "content",
    [
        saved(ROWS, "\t"),
        "\ufeff" + saved(ROWS, ",", quoting=csv.QUOTE_ALL),
        "sep=;\n" + saved(with_commas(ROWS), ";"),
        saved(with_commas(ROWS), ","),
        saved([[cell.title() for cell in row] for row in ROWS], ","),
        saved([["Verb ratings, 2011", ""], [], ROWS[0], [""] * 6, *ROWS[1:], [""] * 6], ";"),
        saved([[*row[::-1], "", ""] for row in (ROWS[0], *ROWS[:0:-1])], ","),
        saved(ROWS).replace("man", "ｍａｎ.", 1),
        saved(ROWS).replace(" ", "   ").replace("\r\n", " \r"),
    ],
    ids=[
        "tabs",
        "quoted",
        "semicolons",
        "decimal commas",
        "capitals",
        "title and empty rows",
        "reordered",
        "typed oddly",
        "aligned",
    ],
)
def test_a_spreadsheets_copy_reads_as_the_clean_file(tmp_path, content):
    assert read_benchmark("b", write(tmp_path / "b.csv", content)).pairs == [
        Pair(0, "draw", Phrase("man", "draw", "sword"), Phrase("man", "pull", "sword"), (6.5, 7), ("p1", "p2")),
        Pair(1, "draw", Phrase("null", "draw", "café"), Phrase("null", "attract", "café"), (2,), ("p1",)),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (saved(ROWS).replace(" 7", " high"), "b.csv, line 3: the input 'high' is not a number"),
        (saved(ROWS).replace(" 7", " nan"), "line 3: the input 'nan'"),
        (saved(ROWS, ",").replace(",7", ","), "line 3: the input ''"),
        ("Title\n" + saved([row[:-1] for row in ROWS]), "b.csv, line 2: the header has no column 'input'"),
        (saved(ROWS, ",").replace("6.5", "6,5"), "line 2: 7 cells under a header of 6"),
        (saved(ROWS, ";").replace(";7", ";1,234"), "line 3: '1,234' could be a decimal or thousands"),
        (saved(ROWS, ",").replace("attract", ""), "line 4: a phrase has no verb"),
        (saved(ROWS).encode("cp1252"), "line 4: bytes that are not utf-8"),
        (saved(ROWS[:1]), "no rated phrases"),
        ("", "line 1: the header has no column"),
        ("SBJ a_N: b_N that c_V d_N\nOBJ a_N: b_N that c_V d_N\n", "line 2: not a RELPRON property"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_bad_ratings_name_file_and_line(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read_benchmark("b", write(tmp_path / "b.csv", content))


@given(
    st.lists(st.tuples(st.text('ab,;"é', min_size=1, max_size=4), st.integers(-50, 50)), min_size=1, max_size=8),
    st.sampled_from("\t,;"),
)
def test_own_columns_round_trip(tmp_path_factory, rows, delimiter):
    content = saved([["Mean score", "A", "B"], *([score / 4, word, "x"] for word, score in rows)], delimiter)
    path = write(tmp_path_factory.getbasetemp() / "own.csv", content)
    pairs = read_benchmark("own", path, columns={"verb1": "a", "verb2": "B", "rating": "mean score"}).pairs
    assert sorted((pair.left.verb, rating * 4) for pair in pairs for rating in pair.ratings) == sorted(rows)


@pytest.mark.parametrize(
    ("content", "left", "right"),
    [
        (
            "sentence_id annotator_id adj_subj subj landmark verb adj_obj obj annotator_score\n"
            "1 1 old man draw pull long sword 6",
            "old man draw long sword",
            "old man pull long sword",
        ),
        (
            "participant type ver s1lemma1 s1lemma2 s2lemma1 s2lemma2 rating\n"
            "p verbobjects 1 tea pour soup stir 4\np compoundnouns 1 a b c d 2",
            "pour tea",
            "stir soup",
        ),
        ("OBJ kettle_N: pot_N that cook_N boil_V", "cook boil pot", "cook boil kettle"),
        ("SBJ kettle_N: pot_N that boil_V water_N ", "pot boil water", "kettle boil water"),
    ],
    ids=["gs2012", "ml2010", "relpron object", "relpron subject"],
)
def test_each_published_layout_is_known_by_its_header(tmp_path, content, left, right):
    (pair,) = read_benchmark("b", write(tmp_path / "b", content)).pairs
    assert (str(pair.left), str(pair.right)) == (left, right)


@needs_shared
@pytest.mark.parametrize(
    ("name", "items", "ratings"),
    [
        ("gs2011", 199, 2500),
        ("ks2014", 108, 2603),
        ("gs2012", 194, 9700),
        ("ml2010-vo", 108, 1944),
        ("relpron-dev", 518, 518 * 65),
    ],
)
def test_the_published_files(name, items, ratings):
    entry = defaults()["benchmarks"][name]
    path = SHARED / "benchmarks" / entry["file"]
    pairs = read_benchmark(name, path).pairs
    assert (file_digest(path), len({pair.item for pair in pairs}), sum(len(pair.ratings) for pair in pairs)) == (
        entry["sha256"],
        items,
        ratings,
    )
    if name in ("gs2011", "ks2014"):
        assert {phrase.verb for pair in pairs for phrase in (pair.left, pair.right)} <= semcor.RESERVED


def test_semcor_contrasts_a_verbs_own_sense_with_another(tmp_path):
    senses = [
        "tend%2:1:: 1 1 9",
        "nurse%2:1:: 1 1 3",
        "lean%2:1:: 1 2 0",
        "tend%2:2:: 2 2 5",
        "incline%2:2:: 2 1 2",
        "goat%1:1:: 8 1 0",
        "child%1:1:: 9 1 0",
    ]
    write(tmp_path / "wordnet/index.sense", "\n".join(senses))
    write(tmp_path / "wordnet/noun.exc", "children child")
    verb = '<wf pos="VB" lemma="tend" lexsn="2:1::">tended</wf>'
    clause = '<s><wf pos="DT">The</wf><wf pos="NNS">children</wf>{}<wf pos="NNS">goats</wf><punc>.</punc></s>'
    passive = clause.format('<wf pos="VBD">were</wf>' + verb).replace("children", "goats")
    write(tmp_path / "semcor/brown1/tagfiles/br-a01.xml", clause.format(verb) + passive)
    assert [line.split("\t")[:5] for line in semcor.contrasts_tsv(tmp_path).splitlines()[1:]] == [
        ["tend", "child", "goat", "nurse", "incline"]
    ]


@pytest.mark.skipif(not corpora_folder().exists(), reason="needs nltk_data, which the first demo run fetches")
def test_semcor_has_its_recorded_checksum_and_a_clean_split(tmp_path):
    path = write(tmp_path / "semcor.tsv", semcor.contrasts_tsv(corpora_folder()))
    assert file_digest(path) == defaults()["benchmarks"]["semcor"]["sha256"]
    tuning, heldout = (read_benchmark("semcor", path, split=split).pairs for split in ("tuning", "heldout"))
    assert not {pair.group for pair in tuning} & {pair.group for pair in heldout}
    assert not {phrase.verb for pair in tuning for phrase in (pair.left, pair.right)} & semcor.RESERVED


def rated(ratings, task="rating", groups=None, items=None):
    pairs = [
        Pair(items[n] if items else n, groups[n] if groups else str(n), Phrase(), Phrase(), row, "abc"[: len(row)])
        for n, row in enumerate(ratings)
    ]
    return Benchmark("b", task, pairs)


@given(
    st.lists(
        st.tuples(st.integers(0, 4), st.lists(st.integers(1, 4), min_size=1, max_size=3), st.integers(0, 3)),
        max_size=10,
    )
)
def test_weighted_spearman_is_scipys_on_the_resampled_items(items):
    items = [(0, [1], 1), (4, [4, 4], 1), *items]
    found = metrics.metrics(
        rated([ratings for _, ratings, _ in items]), np.array([score for score, _, _ in items], float)
    )
    weights = np.array([[times for *_, times in items]], float)
    drawn = [(score, ratings) for score, ratings, times in items for _ in range(times)]
    assert found["rho_averaged"].of(weights)[0] == pytest.approx(
        spearmanr([(s, np.mean(r)) for s, r in drawn])[0], abs=1e-9
    )
    assert found["rho_individual"].of(weights)[0] == pytest.approx(
        spearmanr([(s, x) for s, r in drawn for x in r])[0], abs=1e-9
    )


@given(st.lists(st.tuples(st.integers(0, 4), st.booleans()), max_size=10))
def test_average_precision_is_scikit_learns(rows):
    scores, relevant = map(np.array, zip((2, True), *rows, strict=True))
    assert metrics.average_precision(scores, relevant) == pytest.approx(average_precision_score(relevant, scores))


def test_unscored_items_get_the_median_and_low_coverage_gets_no_score():
    benchmark = rated([[1], [2], [3], [4]])
    (row, _) = score_rows(System("m", "v"), benchmark, np.array([0.1, 0.2, 0.9, np.nan]), 50)
    assert (row.value, row.items, row.covered) == (
        pytest.approx(spearmanr([1, 2, 9, 2], [1, 2, 3, 4])[0]),
        4,
        3,
    )
    (row, _) = score_rows(System("m", "v"), benchmark, np.array([0.1, np.nan, np.nan, np.nan]), 50)
    assert np.isnan(row.value) and row.covered == 1


def test_accuracy_counts_a_tie_as_half_and_its_interval_is_binomial():
    benchmark = rated([[1], [0]] * 400, "contrast", items=[n // 2 for n in range(800)])
    (row,) = score_rows(System("m", "v"), benchmark, np.array([1, 0, 1, 0, 0, 1, 1, 1] * 100, float), 2000)
    margin = 1.96 * np.std([1, 1, 0, 0.5]) / 20
    assert [row.low, row.value, row.high] == pytest.approx([0.625 - margin, 0.625, 0.625 + margin], abs=0.004)


def test_a_gain_on_one_verb_alone_is_significant_by_item_but_not_by_verb():
    benchmark = rated([[1], [0]] * 200, "contrast", groups=[str(n // 100) for n in range(400)])
    weak = np.array([0, 1] * 200, float)
    (row,) = differences(benchmark, np.append([1, 0] * 50, weak[100:]), weak, 500)
    assert row.difference == 0.25 and row.p < 0.01 and row.p_by_verb > 0.3
    assert differences(benchmark, weak, weak, 500)[0].p == 1


def test_the_ceiling_sets_each_rater_against_the_rest():
    ratings = np.array([[1, 2, 1], [2, 1, 4], [3, 5, 2], [4, 4, 7]])
    expected = np.mean([spearmanr(ratings[:, rater], np.delete(ratings, rater, 1).mean(1))[0] for rater in range(3)])
    assert rater_ceiling(rated(ratings.tolist())) == pytest.approx(expected)


def test_an_inflected_word_is_lemmatised_unless_it_is_a_lemma_itself():
    counts = [
        ("papers", "paper", 90),
        ("papers", "papers", 2),
        ("lay", "lie", 50),
        ("laid", "lay", 40),
        ("naples", "naple", 2),
    ]
    assert choose_lemmas(counts, {"naples": 500, "papers": 100}) == {"papers": "paper", "laid": "lay"}


def test_words_stay_text_in_spreadsheets_and_latex():
    assert (
        tsv(["word", "n"], [{"word": "=SUM(A1)", "n": -0.5}, {"word": "null", "n": 2}])
        == "word\tn\n'=SUM(A1)\t-0.5000\nnull\t2\n"
    )
    row = Score(r"<script>_\input{x}", "v", "b", "map", 0.5, 0.4, 0.6, items=2, covered=1)
    assert r"\textless{}script\textgreater{}\_\textbackslash{}input\{x\} & v & .500 (50\%)" in latex_table([row])
