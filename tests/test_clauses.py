"""The table of clauses and the counts of triples, from files and from a run, on the command line and in Python."""

import io
import json

import pandas as pd
import pytest

import toy
import verbspace
from helpers import command, conllu, snakemake, write
from test_formats import TREE, sheet, zipped
from verbspace.cli import main
from verbspace.io.tables import read_table

SPEECHES = [
    {"year": 1990, "party": "Blue", "text": "The senate did not pass the bill. North Korea threatened South Korea."},
    {"year": 1990, "party": "Green", "text": "The state raised taxes. The café's chef cooked rice and beans."},
    {"year": 1994, "party": "Green", "text": "The state raised taxes. The senate passed the bill."},
]
# Long enough to lie in several shards.
LONG_SPEECH = {"year": 1998, "party": "=Red", "text": toy.text(300)}


@pytest.fixture
def speeches(tmp_path):
    return write(tmp_path / "speeches.csv", sheet(rows=SPEECHES))


@pytest.fixture
def ask(capsys):
    def printed(*words, status=0):
        assert main(list(map(str, words))) == status
        out, err = capsys.readouterr()
        return err if status else pd.read_csv(io.StringIO(out), sep="\t", keep_default_na=False)

    return printed


def make_run(folder):
    write(folder / "corpus/speeches.csv", sheet(rows=[*SPEECHES, LONG_SPEECH]))
    write(folder / "corpus/more.zip", zipped({"dogs/a.conllu": TREE * 150 + TREE.replace("2\tobj", "9\tobj")}))
    snakemake(folder, toy.settings(folder, shard_words=1000), "--cores", "2")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("speeches")
    make_run(folder)
    return folder / "out"


def test_triples_by_party(ask, speeches):
    table = ask("triples", speeches, "--by", "party")
    assert list(table.columns) == ["subject", "verb", "object", "count", "negated", "party"]
    assert table.to_numpy().tolist() == [
        ["north_korea", "threaten", "south_korea", 1, False, "Blue"],
        ["senate", "pass", "bill", 1, True, "Blue"],
        ["state", "raise", "tax", 2, False, "Green"],
        ["chef", "cook", "bean", 1, False, "Green"],
        ["chef", "cook", "rice", 1, False, "Green"],
        ["senate", "pass", "bill", 1, False, "Green"],
    ]


def test_a_row_for_each_verb_with_offsets_into_its_text(ask, speeches):
    table = ask("clauses", speeches)
    assert list(table.columns[:9]) == [
        "subject",
        "verb",
        "object",
        "negated",
        "modal",
        "voice",
        "text",
        "year",
        "party",
    ]
    spans = [
        [row["text"][row[f"{part}_start"] : row[f"{part}_end"]] for part in ("subject", "verb", "object")]
        for _, row in table.iterrows()
    ]
    assert spans[1:4] == [
        ["North Korea", "threatened", "South Korea"],
        ["state", "raised", "taxes"],
        ["chef", "cooked", "rice and beans"],
    ]
    assert (len(table), table["object"][3], table["line"][3]) == (6, "rice|bean", 3)


@pytest.mark.parametrize(
    ("options", "verbs"),
    [
        ("--verb pass --verb cook", "pass cook pass"),
        ("--noun korea", "threaten"),
        ("--noun south_korea --noun bean", "threaten cook"),
        ("--where year=1994", "raise pass"),
        ("--where party=Blue --where party=Green --where negated=true", "pass"),
        ("--verb pass --where year=1990 --where party=Green", ""),
    ],
)
def test_filters(ask, speeches, options, verbs):
    assert ask("clauses", speeches, *options.split())["verb"].tolist() == verbs.split()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--by parti", "Did you mean `party`"),
        ("--where year=late", "`year` holds numbers"),
        ("--where year", "COLUMN=VALUE"),
        ("--out a.xlsx", ".parquet, .tsv or .json"),
    ],
)
def test_a_mistaken_option_is_named(ask, speeches, options, cause):
    assert cause in ask("triples", speeches, *options.split(), status=1)


def test_every_form_of_output_has_the_same_rows(speeches, tmp_path, ask):
    for suffix in ("parquet", "json", "tsv"):
        assert main(["clauses", str(speeches), "--out", str(tmp_path / f"a.{suffix}")]) == 0
    rows = read_table(tmp_path / "a.parquet").to_pylist()
    assert json.loads((tmp_path / "a.json").read_text()) == rows
    assert pd.read_csv(tmp_path / "a.tsv", sep="\t")["text"].tolist() == [row["text"] for row in rows]
    assert "already exists" in ask("clauses", speeches, "--out", tmp_path / "a.tsv", status=1)


def test_text_stays_text_in_a_spreadsheet(tmp_path, ask):
    tree = conllu('=SUM(A1)//NOUN/NN/2/nsubj null//VERB/VBP/0/root "NA//NOUN/NN/2/obj')
    (row,) = ask("clauses", write(tmp_path / "a.conllu", tree)).to_dict("records")
    assert (row["subject"], row["verb"], row["text"]) == ("'=sum(a1)", "null", "'=SUM(A1) null \"NA")


def test_a_run_gives_the_clauses_that_its_files_give(run, ask):
    def rows(table):
        return sorted(table.astype(str)[sorted(table.columns)].to_numpy().tolist())

    of_run = ask("clauses", run)
    assert rows(of_run) == rows(ask("clauses", run.parent / "corpus"))
    assert of_run["party"].value_counts().to_dict() == {"'=Red": 300, "": 150, "Green": 4, "Blue": 2}
    assert "finished run" in ask("clauses", run, "--language", "de", status=1)


def test_metadata_is_stored_once_a_document(run):
    assert len(read_table(run / "corpus/shards.parquet")) > 3
    assert len(read_table(run / "corpus/documents.parquet")) == 4


def test_a_broken_tree_is_in_the_log_and_the_report_and_an_archive_passes_the_audit(run):
    assert "more.zip/dogs/a.conllu, line 603: head 9" in (run / "logs/plan_shards.log").read_text()
    assert "1 broken trees dropped" in (run / "results.md").read_text()
    assert "nothing wrong" in command("verbspace", "audit", run).stdout
    assert not list(run.rglob("*.unpacked"))


def test_python_gives_data_frames(run):
    loaded = verbspace.load(run)
    raised = loaded.clauses(verb="raised", where={"year": [1990, 1994]})
    assert raised[["object", "year", "party"]].to_numpy().tolist() == [["tax", 1990, "Green"], ["tax", 1994, "Green"]]
    assert loaded.clauses(noun="North Korea")["text"].tolist() == ["North Korea threatened South Korea."]
    assert loaded.clauses(verb=[]).columns.equals(raised.columns)
    assert pd.concat(loaded.clause_batches(), ignore_index=True).equals(loaded.clauses())
    by_folder = loaded.triples(by="folder", verb="chase")
    assert by_folder.to_numpy().tolist() == [["dog", "chase", "cat", 150, False, "dogs"]]


def test_a_whole_name_works_in_a_query(run):
    loaded = verbspace.load(run)
    assert len(loaded.examples("north_korea threaten south_korea")) == 1
    assert len(loaded.examples("east_korea threaten south_korea")) == 0


def test_new_metadata_reaches_the_clauses_and_nothing_is_parsed_again(tmp_path):
    make_run(tmp_path)
    parses = {path: path.stat().st_mtime_ns for path in tmp_path.glob("out/store/parses/*/*")}
    write(tmp_path / "corpus/speeches.csv", sheet(rows=[*SPEECHES, LONG_SPEECH | {"party": "Pink"}]))
    snakemake(tmp_path, toy.settings(tmp_path, shard_words=1000), "--cores", "2")
    assert len(verbspace.load(tmp_path / "out").clauses(where={"party": "Pink"})) == 300
    assert parses == {path: path.stat().st_mtime_ns for path in tmp_path.glob("out/store/parses/*/*")}
