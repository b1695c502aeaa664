"""One whole run, and all that can be asked of it."""

import csv
import json
import multiprocessing
import re
import shlex
import shutil
import sys
import warnings
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import product

import conllu
import numpy as np
import pytest
import typer

import toy
import verbspace
from helpers import PROJECT, command, triples_of, write
from verbspace.audit import check
from verbspace.cli import app, main
from verbspace.data.phrase_columns import from_columns
from verbspace.io.tables import read_table, write_table
from verbspace.runtime.fingerprints import Fingerprints
from verbspace.scores.benchmark import Benchmark
from verbspace.scores.results import read_similarities
from verbspace.settings.root import System


@pytest.fixture(scope="module")
def run(finished):
    return verbspace.load(finished)


@pytest.fixture
def ask(capsys, finished):
    def printed(name, *words, status=0):
        assert main([name, str(finished), *map(str, words)]) == status
        return capsys.readouterr()

    return printed


def rows(text):
    return list(csv.DictReader(text.splitlines(), delimiter="\t"))


def test_the_table(finished):
    table = rows((finished / "results.tsv").read_text())
    assert " ".join(table[0]) == "model vectors benchmark metric value low high items covered"
    scored = [row for row in table if (row["benchmark"], row["metric"]) == ("toy", "rho_averaged")]
    assert len(scored) == 7 and all(float(row["low"]) < float(row["value"]) < float(row["high"]) for row in scored)
    assert all(float(row["value"]) > 0.5 for row in scored if row["model"] in ("verbspace", "add", "cocomp-add"))
    assert table[-1]["metric"] == "not available: supply GS2011data.txt"
    printed = (finished.parent / "printed.txt").read_text()
    closing = printed[printed.index("Read ") :].splitlines()
    assert len(closing) <= 12 and "Not available: gs2011" in printed and "out/explorer/index.html" in printed
    assert len([line for line in closing if re.match(r"  \S+ +[-.\d]+ ", line)]) == 3
    assert (
        len({row["value"] for row in rows((finished / "sweeps.tsv").read_text()) if row["metric"] == "rho_averaged"})
        == 2
    )


def test_a_second_run_does_nothing_and_snakemake_can_report_on_it(finished):
    words = ["verbspace", "run", "corpus", "--out", "out", "--configfile", "settings.yaml"]
    assert "Nothing to be done" in command(*words, cwd=finished.parent).stderr
    command(*words, "--", "--report", finished.parent / "made.html", cwd=finished.parent)
    assert "bootstrap interval" in (finished.parent / "made.html").read_text()


@pytest.mark.parametrize("benchmark", ["toy", "senses"])
def test_api_command_line_and_workflow_agree(run, ask, finished, benchmark):
    pairs = Benchmark.read(finished / f"benchmarks/{benchmark}.parquet").pairs
    for system in run.models:
        stored = read_similarities(finished / f"similarities/{system.vectors}/{system.model}.parquet", benchmark)
        np.testing.assert_allclose(run.score([(pair.left, pair.right) for pair in pairs], *system), stored, atol=1e-6)
        place = np.flatnonzero(np.isfinite(stored))[0]
        printed = ask("similarity", pairs[place].left, pairs[place].right, "--model", system.model).out
        assert float(printed) == pytest.approx(stored[place], abs=2e-6)


def test_a_run_is_safe_in_threads_and_in_other_processes(finished, monkeypatch):
    words = toy.TOPICS.values()
    phrases = [" ".join(triple) for topic in words for triple in product(*topic)]
    pairs = list(zip(phrases, reversed(phrases), strict=True))
    expected = verbspace.load(finished).score(pairs)
    # With room for a few rows, the caches are emptied and filled all the time.
    monkeypatch.setattr("verbspace.models.rows.MAX_ROWS", 4)
    shared = verbspace.load(finished)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(4) as threads:
        scores = list(threads.map(shared.similarity, *zip(*pairs * 3, strict=True)))
    sys.setswitchinterval(interval)
    np.testing.assert_allclose(scores, np.tile(expected, 3), atol=1e-6)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as processes:
        np.testing.assert_allclose(processes.submit(shared.score, pairs).result(), expected, atol=1e-6)


def test_stored_vectors_are_those_that_a_query_makes(run, finished):
    table = read_table(finished / "composed/ppmi-svd/cocomp-add.parquet")
    phrases = from_columns(table)
    assert {"chef cook soup", "own firm"} <= set(map(str, phrases))
    run.files.forget(System("cocomp-add", "ppmi-svd"))
    run.files.model(System("cocomp-add", "ppmi-svd")).prototypes.stored = {}
    np.testing.assert_allclose(run.embed(phrases, "cocomp-add"), table["values"].to_pylist(), atol=1e-4)
    for model in ("factorized-concat", "verbspace"):
        vectors = run.embed(["chef cook soup", "chef zzz soup"], model)
        assert [bool(total > 0) for total in abs(vectors).sum(axis=1)] == [True, False]


@pytest.mark.parametrize(
    ("typed", "lemmas"),
    [
        ("Chefs cooked MEALS", ("chef", "cook", "meal")),
        ("The chef has cooked his meals.", ("chef", "cook", "meal")),
        ("The meal was cooked by a chef", ("chef", "cook", "meal")),
        ("chef cooks", ("chef", "cook", None)),
        ("cook meals", (None, "cook", "meal")),
    ],
)
def test_what_people_type(run, typed, lemmas):
    assert run.similarity(typed, "baker serve soup") == run.similarity(lemmas, "baker serve soup")


def test_an_unknown_word_gets_near_spellings(ask):
    printed = ask("similarity", "chef cook suop", "chef serve soup", status=1)
    assert "no noun `suop`. Near spellings: soup" in printed.err and not printed.out
    assert "Did you mean `add`" in ask("similarity", "chef cook soup", "cook soup", "--model", "ad", status=1).err


def test_a_query_on_lemmas_imports_nothing_heavy(finished):
    imported = command(
        "verbspace", "similarity", finished, "chef cook soup", "chef serve soup", env={"PYTHONPROFILEIMPORTTIME": "1"}
    ).stderr
    assert "numpy" in imported and not re.search(
        r"\| +(spacy|gensim|snakemake|numba|pandas|pyarrow|scipy.sparse)$", imported, re.MULTILINE
    )


def test_the_many_short_jobs_do_not_import_pandas(finished, tmp_path):
    script = """if True:
        import sys
        from pathlib import Path
        from verbspace.data.record import RunRecord
        from verbspace.models.loading import input_files
        from verbspace.models.steps import compose_phrases
        from verbspace.scores.evaluate import score_model

        settings, scratch = RunRecord.read(Path("config.json")).settings, Path(sys.argv[1])
        for system in settings.systems:
            files, spec = list(map(Path, input_files(settings, system))), settings.models[system.model].spec
            compose_phrases(files, Path("benchmarks/phrases.parquet"), spec, scratch / "composed")
            score_model(files, [Path("benchmarks/toy.parquet")], spec, system, 20, scratch / "a", scratch / "b")
        sys.exit("pandas" in sys.modules)
    """
    write(tmp_path / "jobs.py", script)
    assert command("jobs", tmp_path, cwd=finished, env={"PYTHONPATH": f"{PROJECT}/workflow:{tmp_path}"}).returncode == 0


def test_paraphrases_follow_the_context(run):
    for topic, phrase in (("kitchen", "chef handle soup"), ("press", "editor handle book")):
        assert run.paraphrases(phrase)["verb"][0] in toy.TOPICS[topic][1]
    assert run.plausibility("chef cook soup") > 0 > run.plausibility("chef cook bank")


def test_profile_examples_and_explanations(ask, finished):
    profile = json.loads(ask("profile", "Cooked", "--json", "--top", 4).out)
    assert {row["noun"] for row in profile if row["role"] == "object"} == set(toy.TOPICS["kitchen"][2])
    lines = (finished.parent / "corpus/a.txt").read_text().splitlines()
    examples = rows(ask("examples", "chef cook soup", "--top", 100).out)
    assert len(examples) == 1 < sum("chef cooked the soup" in line for line in lines)
    assert all(
        lines[int(row["line"]) - 1] == row["sentence"] and row["source"].endswith("corpus/a.txt") for row in examples
    )

    pair = "chef cook soup", "baker serve cake"
    shares = json.loads(ask("explain", *pair, "--model", "factorized-concat", "--json", "--top", 99).out)
    object_cosine = float(ask("similarity", "cook soup", "serve cake", "--model", "factorized-concat").out)
    assert sum(row["value"] for row in shares if row["part"] == "object noun") == pytest.approx(object_cosine, abs=1e-5)
    assert "verbs of soup\tprepare" in ask("explain", *pair, "--model", "cocomp-add").out


def test_coc_nlm_says_when_a_verb_was_not_retrained(run):
    with warnings.catch_warnings(action="error"):
        run.score([("chef cook soup", "chef serve soup")], "coc-nlm")
    with pytest.warns(UserWarning, match="Not retrained.*paint"):
        run.score([("chef paint soup", "chef serve soup")], "coc-nlm")


def test_evaluate_gives_the_runs_own_rows_and_compare_takes_three_kinds(ask, finished, tmp_path):
    ratings = finished.parent / "toy.txt"
    own = [
        line
        for line in (finished / "results.tsv").read_text().splitlines()
        if line.startswith(("model", "add\tppmi-svd\ttoy"))
    ]
    assert ask("evaluate", ratings, "--model", "add").out.splitlines() == own

    outside = write(tmp_path / "scores.tsv", ask("score", ratings, "--model", "lexfunc").out)
    by_model, by_file, by_run = (
        rows(ask("compare", other, "--benchmark", "toy").out)[0] for other in ("lexfunc", outside, finished)
    )
    assert float(by_model["difference"]) == pytest.approx(float(by_file["difference"]), abs=0.01)
    assert float(by_model["difference"]) != 0
    assert float(by_run["difference"]) == 0
    plain = rows(
        ask(
            "score",
            write(
                tmp_path / "pairs.txt",
                "chef cook soup\tThe chef cooked the soup.\n"
                "chef zzz soup\tcook soup\nThe soup is very hot.\tcook soup\n",
            ),
        ).out
    )
    assert [row["score"] for row in plain] == ["1.000000", "", ""]


def test_exports(run, ask, finished, tmp_path):
    exported = write(tmp_path / "all.conllu", ask("export").out)
    assert [each.metadata["text"] for each in conllu.parse(exported.read_text())][:50] == toy.text().splitlines()[:50]
    counted = read_table(finished / "counts/triples.parquet").to_pylist()
    assert triples_of(exported) == {(row["subject"], row["verb"], row["object"]): row["count"] for row in counted}
    assert run.keyed_vectors("ppmi-svd").most_similar("soup", topn=1)[0][0] in toy.TOPICS["kitchen"][2]


def test_the_page_stands_alone_and_words_stay_text(finished):
    html = (finished / "report.html").read_text()
    assert not re.search(r'<script|(src|href)="(?!data:)', html)
    assert all(
        title in html
        for title in ("Scores", "worst items", "Coverage", "under projection", "skipped", "Time per stage")
    )
    assert "&lt;b&gt;own" in html and "<b>own" not in html


def test_every_command_has_an_example_that_parses():
    commands = typer.main.get_command(app).commands
    assert len(commands) == 24
    for name, each in commands.items():
        program, named, *words = shlex.split(re.split(r" > | -- ", each.epilog.splitlines()[-1])[0])
        assert (program, named) == ("verbspace", name)
        assert each.make_context(name, words).params


def test_a_phrase_may_start_with_a_dash_and_a_mistyped_option_is_refused(ask):
    assert ask("similarity", "- handle soup", "cook soup").out == ask("similarity", "handle soup", "cook soup").out
    assert "--model" in ask("similarity", "cook soup", "cook soup", "--modle", "add", status=2).err


def test_one_flipped_byte_in_any_artifact_fails_the_audit(finished, tmp_path):
    copy = shutil.copytree(finished, tmp_path / "copy")
    assert check.faults(copy, Fingerprints().of) == check.differences(finished, copy, 0) == []
    unlisted = (
        "logs",
        "timings",
        "manifest.json",
        "provenance",
        "store/groups",
        "store/runs",
        "store/verbspace-store.txt",
    )
    files = [str(path.relative_to(copy)) for path in copy.rglob("[!.]*") if path.is_file()]
    files = sorted(name for name in files if not name.startswith((".", *unlisted)))
    for name in files:
        data = bytearray((copy / name).read_bytes())
        data[len(data) // 2] ^= 1
        (copy / name).write_bytes(data)
    (copy / files[0]).unlink()
    assert set(check.faults(copy, Fingerprints().of)) == {
        f"missing: {files[0]}",
        *("changed: explorer" if name.startswith("explorer/") else f"changed: {name}" for name in files[1:]),
    }


def test_the_audit_names_what_is_stale_and_the_first_stage_that_differs(finished, tmp_path):
    copy = shutil.copytree(finished, tmp_path / "copy")
    manifest = json.loads((copy / "manifest.json").read_text())
    manifest["inputs"] = dict.fromkeys(manifest["inputs"], "older")
    next(each for each in manifest["artifacts"] if each["name"] == "counts/ppmi.npz")["code"] = "older"
    write(copy / "manifest.json", json.dumps(manifest))
    assert {re.sub(r"/.*/| was.*", "", fault) for fault in check.faults(copy, Fingerprints().of)} == {
        "changed input: a.txt", "changed input: toy.txt", "changed input: senses.txt", "changed input: marked.tsv",
        "stale: counts/ppmi.npz", "stale: results.tsv",
    }  # fmt: skip

    for artifact in (each for each in manifest["artifacts"] if each["stage"] in ("vectors", "scores")):
        artifact["sha256"] = "other"
    write(copy / "manifest.json", json.dumps(manifest))
    assert check.differences(finished, copy, 1)[0].startswith("first stage that differs: vectors")
    write(copy / "manifest.json", json.dumps(manifest | {"hardware": "another"}))
    assert check.differences(finished, copy, 0.01) == []
    write(copy / "results.tsv", (copy / "results.tsv").read_text().replace("\t0.", "\t1."))
    assert "scores by up to 1.0000" in check.differences(finished, copy, 0.01)[0]


def test_a_rebuild_in_another_folder_is_identical(ask):
    assert "nothing wrong" in ask("audit", "--rebuild").out


def test_an_artifact_from_a_newer_version_is_refused(finished, tmp_path):
    write_table(tmp_path / "new.parquet", read_table(finished / "counts/words.parquet"), format_version=99)
    with pytest.raises(verbspace.InputError, match=r"format version 99.*Upgrade"):
        read_table(tmp_path / "new.parquet")
