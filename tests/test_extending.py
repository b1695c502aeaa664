"""A model, scores and a parser from outside the package."""

import csv
import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import yaml

import toy
import verbspace
from helpers import PROJECT, code_blocks, command, settings_of, snakemake, snapshot, write, write_config
from verbspace import InputError
from verbspace.cli import main
from verbspace.data.phrases import Phrase
from verbspace.runtime.configure import resolve
from verbspace.runtime.fingerprints import Fingerprints
from verbspace.runtime.overlays import Overlay
from verbspace.scores.pair_files import read_scored_pairs

GUIDE = (PROJECT / "docs/extending.md").read_text()
MODEL, SCORER = code_blocks(GUIDE, "python")
PAIR = "chef cook soup", "baker serve soup"


def shell(script, folder):
    environment = os.environ | {"PYTHONPATH": str(PROJECT / "workflow")}
    prelude = f'verbspace() {{ "{sys.executable}" -m verbspace "$@"; }}\n'
    done = subprocess.run(
        ["bash", "-ec", prelude + script], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout


def table(path):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


@pytest.fixture(scope="module")
def followed(tmp_path_factory):
    """The folder of someone who has followed the guide, with a copy of it and all that its commands printed."""
    folder = tmp_path_factory.mktemp("guide")
    write(folder / "texts/a.conllu", toy.trees())
    write_config(folder, toy.settings(folder)).rename(folder / "mine.yaml")
    write(folder / "heavy.py", MODEL)
    write(folder / "letters.py", SCORER)
    for name, text in zip(("heavy", "letters"), code_blocks(GUIDE, "yaml"), strict=True):
        write(folder / f"{name}.yaml", text)
    add_model, print_pairs, add_scores = code_blocks(GUIDE, "sh")
    printed = shell("\n".join([add_model, print_pairs, f'"{sys.executable}" letters.py', add_scores]), folder)
    return folder, shutil.copytree(folder, tmp_path_factory.mktemp("kept") / "guide"), printed


@pytest.fixture
def folder(followed):
    folder, kept, _ = followed
    shutil.rmtree(folder)
    return shutil.copytree(kept, folder)


def test_both_are_in_the_table_with_intervals_and_paired_tests(folder, followed):
    assert len(MODEL.splitlines()) <= 20
    rows = {row["model"]: row for row in table(folder / "my-run/results.tsv") if row["metric"] == "rho_averaged"}
    for name, vectors in (("heavy", "ppmi-svd"), ("letters", "none")):
        row = rows[name]
        assert (row["vectors"], row["covered"]) == (vectors, "36")
        assert float(row["low"]) < float(row["value"]) < float(row["high"])
    tests = [row for row in table(folder / "my-run/paired-tests.tsv") if row["metric"] == "rho_averaged"]
    assert [(test["model"], test["against_model"]) for test in tests] == [("heavy", "add"), ("letters", "add")]
    for test in tests:
        gap = float(rows[test["model"]]["value"]) - float(rows["add"]["value"])
        assert float(test["difference"]) == pytest.approx(gap, abs=2e-4)
    assert float(tests[1]["p"]) < 0.05
    assert "Paired tests" in (folder / "my-run/results.md").read_text()
    assert "Paired tests" in (folder / "my-run/report.html").read_text()


def test_both_answer_queries(folder):
    (folder / "letters.tsv").unlink()
    run = verbspace.load(folder / "my-run")
    words = run.keyed_vectors()
    left, right = (
        sum(weight * words.get_vector(word, norm=True) for weight, word in zip((1, 3, 1), text.split(), strict=True))
        for text in PAIR
    )
    cosine = left @ right / np.linalg.norm(left) / np.linalg.norm(right)
    assert run.similarity(*PAIR, model="heavy") == pytest.approx(cosine, abs=1e-6)
    assert run.paraphrases("chef cook soup", top=1, model="heavy")["verb"][0] in ("serve", "prepare")

    # "serve" and "prepare" share e and r.
    assert run.similarity("Waiters prepares dinner", "baker serve soup", model="letters") == 2
    with pytest.raises(InputError, match="its file of scores has no such pair"):
        run.similarity(*PAIR, model="letters")
    with pytest.raises(InputError, match="gives no reasons"):
        run.explain(*PAIR, model="letters")
    assert len(run.compare("letters", model="heavy")) == 2


def rerun(folder):
    """The logs of the jobs that fitted, composed or scored."""
    before = snapshot(folder / "my-run/logs")
    shell(code_blocks(GUIDE, "sh")[-1], folder)
    written = [path for path, state in snapshot(folder / "my-run/logs").items() if state != before.get(path)]
    return {(path.parts[0], path.stem) for path in written if len(path.parts) == 3}


def test_an_edit_to_the_model_is_noticed_and_reruns_just_its_jobs(folder):
    write(folder / "heavy.py", "# A comment.\n" + MODEL)
    before = verbspace.load(folder / "my-run").similarity(*PAIR, model="heavy")
    write(folder / "heavy.py", MODEL.replace("subjects + ", "subjects - "))
    with pytest.raises(InputError, match=r"heavy\.py has changed since heavy was scored"):
        verbspace.load(folder / "my-run").similarity(*PAIR, model="heavy")
    assert main(["audit", str(folder / "my-run")]) == 1
    assert rerun(folder) == {("score_model", "heavy"), ("compose", "heavy")}
    assert verbspace.load(folder / "my-run").similarity(*PAIR, model="heavy") != before


def test_a_process_that_has_loaded_a_model_sees_an_edit_to_its_helper_after_the_rerun(folder):
    write(folder / "heavy.py", "from heavy_helper import SIGN\n" + MODEL.replace("subjects + ", "SIGN * subjects + "))
    scores = []
    for sign in ("+1", "-1"):
        write(folder / "heavy_helper.py", f"SIGN = {sign}")
        assert ("score_model", "heavy") in rerun(folder)
        scores.append(verbspace.load(folder / "my-run").similarity(*PAIR, model="heavy"))
    assert scores[0] != scores[1]


def test_an_edit_to_the_scores_reruns_just_their_row(folder):
    header, *lines = (folder / "letters.tsv").read_text().splitlines()
    write(folder / "letters.tsv", "\n".join([header, *lines[:20]]))
    assert rerun(folder) == {("fit_model", "letters"), ("score_model", "letters"), ("compose", "letters")}
    assert {row["covered"] for row in table(folder / "my-run/results.tsv") if row["model"] == "letters"} == {"20"}


def test_scores_as_small_as_probabilities_keep_their_order(folder):
    before = [(folder / f"my-run/{name}.tsv").read_text() for name in ("results", "paired-tests")]
    header, *lines = (folder / "letters.tsv").read_text().splitlines()
    write(folder / "letters.tsv", "\n".join([header, *(f"{line}e-30" for line in lines)]))
    assert ("score_model", "letters") in rerun(folder)
    assert [(folder / f"my-run/{name}.tsv").read_text() for name in ("results", "paired-tests")] == before
    run = verbspace.load(folder / "my-run")
    of_file, of_model = run.compare(folder / "letters.tsv"), run.compare("letters")
    assert of_file["against_model"][0] == str(folder / "letters.tsv")
    assert of_file.assign(against_model="letters").equals(of_model)


def entry_of(overlay_file):
    return resolve([Overlay.read(overlay_file)], Path.cwd()).models["mine"]


@pytest.mark.parametrize(("package", "module"), [("lab", "lab.models"), ("team", "team/models.py")])
def test_a_model_in_a_package_follows_the_modules_that_it_imports(tmp_path, package, module):
    write(tmp_path / package / "__init__.py", "")
    write(tmp_path / package / "models.py", "from . import weights\n" + MODEL)
    write(tmp_path / package / "weights.py", f"import numpy\nimport {package}_constants")
    write(tmp_path / package / "unused.py", "")
    write(tmp_path / f"{package}_constants.py", "VERB = 2")
    entry = entry_of(write_config(tmp_path, {"models": {"mine": {"module": f"{module}:VerbHeavy"}}}))
    assert entry.module == f"{tmp_path}/{package}/models.py:VerbHeavy"

    before = Fingerprints().of([entry.module])
    write(tmp_path / package / "unused.py", "ONE = 1")
    assert Fingerprints().of([entry.module]) == before
    write(tmp_path / f"{package}_constants.py", "VERB = 3")
    assert Fingerprints().of([entry.module]) != before


def test_an_installed_model_runs_by_its_import_path_and_its_edits_are_noticed(tmp_path):
    write(tmp_path / "site/installed/__init__.py", "")
    write(tmp_path / "work/corpus/a.conllu", toy.trees(100))
    config = toy.settings(tmp_path / "work", models={"mine": {"module": "installed.models:VerbHeavy"}})
    scores = []
    for code in (MODEL, MODEL.replace("2.0", "9.0")):
        write(tmp_path / "site/installed/models.py", code)
        snakemake(tmp_path / "work", config, "scores/ppmi-svd/mine.parquet", env={"PYTHONPATH": "../site"})
        scores.append((tmp_path / "work/out/similarities/ppmi-svd/mine.parquet").read_bytes())
    assert scores[0] != scores[1]


@pytest.mark.parametrize(
    ("code", "module", "message"),
    [
        (MODEL, "absent.py:VerbHeavy", r"absent\.py does not exist"),
        (MODEL, "no_such_package.models:VerbHeavy", "No module named 'no_such_package'"),
        (MODEL, "mine.py", "needs its class too"),
        (MODEL, "mine.py:VerbHevy", "Did you mean `VerbHeavy`"),
        ("\n\nundefined_name\n", "mine.py:VerbHeavy", r"mine\.py, line 3: NameError"),
        ("class VerbHeavy:\n    pass", "mine.py:VerbHeavy", "is not a subclass of"),
        (MODEL.replace("def embed", "def embedd"), "mine.py:VerbHeavy", "neither `embed` nor `compare`"),
        (MODEL.replace("(Model.Options)", ""), "mine.py:VerbHeavy", "must extend Model.Options"),
        (MODEL.replace(" = 2.0", ""), "mine.py:VerbHeavy", "needs `verb_weight`"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_mistake_in_a_model_is_named_before_any_work(tmp_path, code, module, message):
    write(tmp_path / "mine.py", code)
    with pytest.raises(InputError, match=message):
        entry_of(write_config(tmp_path, {"models": {"mine": {"module": module}}}))


def test_a_spreadsheets_copy_of_the_scores_reads_as_the_clean_file(tmp_path):
    rows = [["Subject1", "Verb1", "Object1", "Subject2", "Verb2", "Object2", "Score"]]
    rows += [["", "'=sum", "a", "", "add", "a", "0,5"], ["", "add", "b", "", "add", "a", ""]]
    rows += [["", "add", "c", "", "add", "a", "NaN"], ["", "add", "d", "", "add", "a", "NA"]]
    saved = io.StringIO()
    csv.writer(saved, delimiter=";").writerows(rows)
    scores = read_scored_pairs(write(tmp_path / "a.csv", saved.getvalue()), "utf-8", reader=None)
    assert scores == {(Phrase("", "=sum", "a"), Phrase("", "add", "a")): 0.5}


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["a b c d e f 1", "a b c d e f 2"], "line 3: this pair has another score"),
        (["a b c d e f high"], "line 2: the score 'high' is not a number"),
        (["a b c d e f NaN"], "no pair has a score"),
    ],
)
def test_bad_scores_name_file_and_line(tmp_path, lines, cause):
    scores = write(tmp_path / "a.tsv", "\n".join(["subject1 verb1 object1 subject2 verb2 object2 score", *lines]))
    with pytest.raises(InputError, match=cause):
        read_scored_pairs(scores, "utf-8", reader=None)


PARSER = """
from verbspace.data.parses import Token, Tokens
from verbspace.parse.base import Parser

ROLES = [("NOUN", 1, "nsubj"), ("VERB", 0, "root"), ("NOUN", -1, "obj")]


class ByPosition(Parser):
    def parse(self, texts):
        return Tokens.of(
            Token(unit, place == 0, word, True, word, upos, "_", head, label)
            for unit, text in enumerate(texts.to_pylist())
            for place, (word, (upos, head, label)) in enumerate(zip(text.split(), ROLES))
        )
"""


def test_a_parser_loads_as_a_model_does_and_an_edit_to_it_reparses(tmp_path):
    write(tmp_path / "corpus/a.txt", "blicket dax wug\n")
    write(tmp_path / "parser.yaml", yaml.safe_dump({"parser": {"backend": "positions.py:ByPosition"}}))
    words = ["run", "corpus", "--out", "out", "--configfile", "parser.yaml", "--", "parses"]
    for code in (PARSER, PARSER.replace('"obj"', '"dobj"')):
        write(tmp_path / "positions.py", code)
        command("verbspace", *words, cwd=tmp_path)
    assert len(list(tmp_path.glob("out/store/parses/*/*.parquet"))) == 2
    printed = command("verbspace", "triples", "corpus", "--configfile", "parser.yaml", cwd=tmp_path).stdout
    assert printed.splitlines()[1:] == ["blicket\tdax\twug\t1\tfalse"]
    assert settings_of().parser.import_path == "verbspace.parse.spacy_parser:SpacyParser"
