"""Corpora as people have them: sheets, JSON, archives, vertical files and e-books, with their metadata."""

import csv
import io
import json
import tarfile
import textwrap
import zipfile
from datetime import date

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import yaml

from helpers import clauses_of, conllu, files_source, settings_of, triples_of, write
from verbspace import InputError
from verbspace.corpus.findings import Findings
from verbspace.vectors.stream import stop_words

ROWS = [
    {"year": 1990, "party": "Blue; old", "text": 'The senate passed the bill, "at last".\nThe mayor signed it.'},
    {"year": 1994, "party": "Grün", "text": "The state raised taxes."},
]
EXPECTED = [("pass", 1990, "Blue; old"), ("sign", 1990, "Blue; old"), ("raise", 1994, "Grün")]
TEXTS = {"blue/a.txt": "The senate passed the bill.\n", "green/b.txt": "The state raised taxes.\n"}
TREE = conllu("Dogs/dog/NOUN/NNS/2/nsubj chase//VERB/VBP/0/root cats/cat/NOUN/NNS/2/obj")
RUSSIAN = "Сенат принял закон, и президент подписал его на следующий день. Никто не задавал вопросов.\n"
SPANISH = "El senado aprobó la ley y el presidente la firmó al día siguiente, aunque nadie lo esperaba.\n"


def sheet(delimiter=",", rows=ROWS):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter=delimiter)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content.encode())
            archive.addfile(member, io.BytesIO(content.encode()))
    return data.getvalue()


def workbook(*rows):
    def cell(value):
        return f"<c><v>{value}</v></c>" if isinstance(value, int) else f'<c t="inlineStr"><is><t>{value}</t></is></c>'

    relation = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    related = '<Relationships><Relationship Id="r1" Type="' + relation + '/{}" Target="{}"/></Relationships>'
    first_sheet = '<sheet name="A" r:id="r1"/>'
    body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    return zipped(
        {
            "_rels/.rels": related.format("officeDocument", "xl/workbook.xml"),
            "xl/_rels/workbook.xml.rels": related.format("worksheet", "worksheets/sheet1.xml"),
            "xl/workbook.xml": f'<workbook xmlns:r="{relation}"><sheets>{first_sheet}</sheets></workbook>',
            "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{body}</sheetData></worksheet>",
        }
    )


def parquet(rows):
    data = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(rows), data)
    return data.getvalue()


def vertical(tag="doc"):
    sentences = [["The senate passed the bill .", "The mayor signed it ."], ["The state raised taxes ."]]
    lines = []
    for row, of_row in zip(ROWS, sentences, strict=True):
        lines.append(f'<{tag} year="{row["year"]}" party="{row["party"]}">')
        for sentence in of_row:
            lines += ["<s>", *(f"{word}\tTAG\tlemma" for word in sentence.split()), "</s>"]
        lines.append(f"</{tag}>")
    return "\n".join(lines)


def treebank():
    def tree(verb):
        return f"# sent_id = 1\n# speaker = one\n{conllu(f'we//PRON/_/2/nsubj {verb}//VERB/_/0/root')}"

    return (
        f"# newdoc id = a\n# year = 1990\n# party = Blue; old\n{tree('pass')}{tree('sign')}"
        f"# newdoc\n# meta::year = 1994\n# meta::party = Grün\n{tree('raise')}"
    )


FILES = {
    "a.csv": sheet(),
    "excel.csv": "\ufeffSpeeches;;\r\n\r\n" + sheet(";").replace(";text", ";Text") + ";;\r\n",
    "a.tsv": sheet("\t"),
    "a.csv.zst": pa.compress(sheet().encode(), "zstd", asbytes=True),
    "a.xlsx": workbook(["Speeches"], list(ROWS[0]), *(row.values() for row in ROWS)),
    "a.json": json.dumps(ROWS),
    "pretty.json": "\ufeff" + json.dumps(ROWS, indent=2),
    "lines.json": "\n".join(map(json.dumps, ROWS)),
    "a.parquet": parquet([row | {"embedding": [0.5]} for row in ROWS]),
    "a.zip": zipped({"data/a.csv": sheet(), "__MACOSX/data/._a.csv": "\0"}),
    "a.vert": vertical(),
    "a.vrt": vertical("text"),
    "vertical.txt": vertical(),
    "no extension": vertical("text"),
    "corpus.conllu.txt": treebank(),
    "wiki_00": "".join(f'<doc year="{r["year"]}" party="{r["party"]}">\n{r["text"]}\n</doc>\n' for r in ROWS),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_clauses_and_metadata(tmp_path, name):
    rows = clauses_of(write(tmp_path / name, FILES[name]))
    assert [(row["verb"], row["year"], row["party"]) for row in rows] == EXPECTED
    assert not {"speaker", "sent_id", "embedding"} & rows[0].keys()
    assert "TAG" not in rows[0]["text"]


def test_metadata_keeps_its_spelling_and_gives_way_to_our_own_columns(tmp_path):
    records = [
        {"text": "We won.", "id": "007", "subject": "NA", "meta": {"share": 0.5, "tags": ["a"]}},
        {"text": "We lost.", "id": "8", "late": True},
    ]
    first, second = clauses_of(write(tmp_path / "a.json", json.dumps(records)))
    columns = ["subject", "meta_subject", "id", "meta.share", "meta.tags", "late"]
    assert [first[column] for column in columns] == ["we", "NA", "007", 0.5, '["a"]', None]
    assert [second[column] for column in columns] == ["we", None, "8", None, None, "true"]
    (dated,) = clauses_of(write(tmp_path / "a.parquet", parquet([{"text": "We won.", "day": date(1990, 1, 2)}])))
    assert dated["day"] == "1990-01-02"


def test_a_quote_in_unquoted_tsv_swallows_no_row(tmp_path):
    path = write(tmp_path / "a.tsv", 'year\ttext\n1990\t"We won the vote.\n1994\tWe lost the vote," he said.\n')
    assert [(row["verb"], row["year"]) for row in clauses_of(path)] == [("win", 1990), ("lose", 1994), ("say", 1994)]


@pytest.mark.parametrize(("name", "pack"), [("a.zip", zipped), ("a.tar.gz", tarred), ("a.tgz", tarred)])
def test_an_archive_is_read_as_its_folder(tmp_path, name, pack):
    rows = clauses_of(write(tmp_path / name, pack(TEXTS | {"c.conllu": TREE})))
    assert [(row["verb"], row["folder"], row["file_name"]) for row in rows] == [
        ("pass", "blue", "a.txt"),
        ("raise", "green", "b.txt"),
        ("chase", name, "c.conllu"),
    ]
    assert rows[0]["path"] == str(tmp_path / name / "blue/a.txt")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id,speech\n1,We won.\n", "Found id, speech; set `text_column`"),
        ("a.csv", "id,text\n1,We won.\n2,We lost, alas.\n", "a.csv, line 3: 3 cells under a header of 2"),
        ("a.csv", 'id,text\n1,"We won.\n2,We lost.\n', "a.csv, line 2: broken quoting"),
        ("a.csv", "id,id,text\n1,2,We won.\n", "'id' is there twice"),
        ("a.xlsx", workbook(["id", "speech"]), "Found id, speech"),
        ("a.xlsx", b"not a workbook", "not a readable workbook"),
        ("a.json", '[{"text": "We won."}, {"text": ', "a.json, record 2: not valid JSON"),
        ("a.zip", zipped(TEXTS)[:-30], "a.zip: the archive cannot be unpacked"),
        ("a.zip", zipped({"x/a.txt": b"caf\xe9"}), r"a.zip/x/a.txt, line 1: bytes that are not utf-8"),
        ("a.tar.gz", tarred(TEXTS)[:-60], "a.tar.gz: .*(truncated|cannot be unpacked)"),
        ("a.tar.gz", tarred({"../a.txt": "We won."}), "cannot be unpacked"),
        ("a.txt.zst", FILES["a.csv.zst"][:-9], "truncated"),
        ("a.pdf", "%PDF-1.7", "pdftotext"),
        ("a.docx", zipped(TEXTS), "pandoc"),
        ("a.txt", RUSSIAN, r"a.txt, line 1: this is Russian \(ru\), but `language` is en"),
        ("a.txt", SPANISH * 500, "this is Spanish"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_bad_input_names_its_cause(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause):
        triples_of(write(tmp_path / name, content))


def test_a_foreign_file_is_found_among_others_but_a_quotation_or_a_setting_lets_it_pass(tmp_path):
    english = "The senate passed the bill, and the president signed it on the following day.\n"
    write(tmp_path / "texts/a.txt", SPANISH + english * 20)
    assert triples_of(tmp_path / "texts")["senate", "pass", "bill"] == 20
    write(tmp_path / "texts/b.txt", SPANISH * 20)
    with pytest.raises(InputError, match=r"b\.txt, line 1: this is Spanish"):
        triples_of(tmp_path / "texts")
    assert triples_of(tmp_path / "texts", check_language=False)["senate", "pass", "bill"] == 20


def test_language_no_is_norwegian():
    language = settings_of(yaml.safe_load("language: no")).language
    assert language == "no" and "ikke" in stop_words(language)


BOOK = """The Project Gutenberg eBook of A Tale

You may copy it or give it away.

*** START OF THE PROJECT GUTENBERG EBOOK A TALE ***

The captain _never_ saw the whale.

*** END OF THE PROJECT GUTENBERG EBOOK A TALE ***

Updated editions will replace the previous one. Project Gutenberg is a trademark.
"""
LICENCE_END = "subscribe to our email newsletter to hear about new eBooks.\n"


@pytest.mark.parametrize(("text", "books"), [(BOOK, 1), (BOOK * 2, 2), ((BOOK + LICENCE_END) * 2, 2)], ids="123")
def test_only_the_book_is_counted(tmp_path, text, books):
    findings = Findings()
    assert triples_of(write(tmp_path / "a.txt", text), findings=findings) == {("captain", "see", "whale"): books}
    assert findings.skipped["gutenberg_lines"] >= 8 * books


def test_prose_about_project_gutenberg_is_kept(tmp_path):
    path = write(tmp_path / "a.txt", "Project Gutenberg's volunteers typed the book.\n\nThe captain saw the whale.\n")
    assert triples_of(path).keys() == {("volunteer", "type", "book"), ("captain", "see", "whale")}


@pytest.mark.parametrize("width", range(20, 60, 3))
def test_a_line_may_break_at_a_real_hyphen(tmp_path, width):
    text = (
        "The well-known vice-president praised the pre- and post-flood plans of his mother-in-law in the drawing-room."
    )
    assert clauses_of(write(tmp_path / "a.txt", textwrap.fill(text, width)))[0]["text"] == text


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (TREE.replace("2\tobj", "9\tobj"), "line 403: head 9 is outside"),
        (TREE.replace("0\troot", "3\troot"), "line 401: the heads form a cycle"),
        (TREE.replace("1\tDogs\t", "Dogs "), "line 401: 8 tab-separated columns"),
        (TREE.partition("\n")[2], "line 401: word 2 is out of order"),
    ],
    ids=["head", "cycle", "columns", "order"],
)
def test_one_broken_tree_is_dropped_and_named_but_many_are_an_error(tmp_path, broken, cause):
    findings = Findings()
    path = write(tmp_path / "a.conllu", TREE * 100 + broken + TREE * 50)
    assert triples_of(path, findings=findings) == {("dog", "chase", "cat"): 150}
    named, counted = findings.notes()
    assert named.startswith(f"{path}, {cause}") and counted == "1 broken trees dropped"
    with pytest.raises(InputError, match=f"{cause}.* 2 of 152 trees are broken"):
        triples_of(write(path, TREE * 100 + broken * 2 + TREE * 50))


def test_the_share_of_broken_trees_is_of_the_whole_corpus(tmp_path):
    write(tmp_path / "texts/a.conllu", TREE.replace("2\tobj", "9\tobj"))
    write(tmp_path / "texts/b.conllu", TREE * 200)
    with files_source(tmp_path / "texts") as source:
        assert sum(len(parses) for parses in source.corpus.parses(source.findings)) == 3 * 200
