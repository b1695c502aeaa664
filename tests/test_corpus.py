import bz2
import gzip
import json
import lzma
import textwrap
import unicodedata
from collections import Counter
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import conllu, triples_of, write
from verbspace import InputError
from verbspace.corpus.batches import read_units
from verbspace.corpus.findings import Findings
from verbspace.corpus.layout import MAX_TOKEN, MAX_UNIT, units
from verbspace.corpus.sources import Source, find_sources
from verbspace.corpus.treebanks import read_trees
from verbspace.io import textfiles
from verbspace.settings.stages import CorpusEntry

LINES = ["The chef cooked rice in the café.", "The mayor's aide closed the school."]
CLEAN = "\n".join(LINES) + "\n"
TREE = conllu("Dogs/dog/NOUN/NNS/2/nsubj chase//VERB/VBP/0/root cats/cat/NOUN/NNS/2/obj")
PROSE = (
    "The committee that met in the old town hall read the long report, and then it approved the budget of "
    "President Lincoln without a debate. Mr. Brown signed the treaty on the following morning. Nobody "
    "in the county questioned the decision, although several farmers wrote angry letters to the paper."
)


def texts(path, findings=None, **options):
    return [text for *_, text in read_units(Source(path, **options).settled(), findings or Findings())]


def trees(path, **options):
    return pa.concat_tables(read_trees(Source(path, **options).settled(), Findings())).to_pydict()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "\ufeff" + CLEAN),
        ("a.txt", CLEAN.replace("\n", "\r\n")),
        ("a.txt", CLEAN.replace("\n", "\r")),
        ("a.txt", CLEAN.rstrip()),
        ("a.txt", "\n \n" + CLEAN.replace("\n", " \t\n\n\n")),
        ("a.txt", CLEAN.replace(" ", "\xa0 ")),
        ("a.txt", unicodedata.normalize("NFD", CLEAN).replace("'", "’")),
        ("my données [1]/a b", CLEAN),
        ("a.txt.gz", gzip.compress(CLEAN.encode())),
        ("a.bz2", bz2.compress(CLEAN.encode())),
        ("a.txt.xz", lzma.compress(CLEAN.encode())),
        ("a.jsonl", "\n\n".join(json.dumps({"text": line}) for line in [*LINES, None])),
        ("part-0", json.dumps({"text": CLEAN})),
        ("wiki_00", f'<doc id="7" url="https://x.org/?id=7" title="A">\n{CLEAN}</doc>\n'),
        (
            "wiki_00",
            '<doc id="7">\n' + CLEAN.replace("rice", '&lt;a href="Rice"&gt;rice&lt;/a&gt; http://x.org/a') + "</doc>",
        ),
        (
            "wiki_01",
            json.dumps({"id": "7", "url": "https://x.org", "title": "A", "text": CLEAN.replace("rice", "<b>rice</b>")}),
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_file_reads_as_the_clean_one(tmp_path, name, content):
    (source,) = find_sources([CorpusEntry(path=write(tmp_path / name, content))])
    assert texts(source.path) == LINES


def test_parquet_with_a_named_column(tmp_path):
    pq.write_table(pa.table({"body": LINES}), tmp_path / "a.parquet")
    assert texts(tmp_path / "a.parquet", text_column="body") == LINES
    with pytest.raises(InputError, match=r"Found body; set `text_column`"):
        texts(tmp_path / "a.parquet")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_an_encoding_is_never_guessed(tmp_path, encoding):
    path = write(tmp_path / "a.txt", ("Plain.\n" + CLEAN).encode(encoding))
    with pytest.raises(InputError, match=rf"a.txt, line {1 if encoding == 'utf-16' else 2}: .*`encoding`"):
        texts(path)
    assert texts(path, encoding=encoding) == ["Plain.", *LINES]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt.gz", gzip.compress(CLEAN.encode() * 50)[:-12], "truncated"),
        ("a.txt.xz", lzma.compress(CLEAN.encode() * 50)[:-12], "truncated"),
        ("a.txt", "\n \n", "is empty"),
        ("a.txt", "Apples and pears.\n", "no verbs"),
        ("a.jsonl", '{"text": "Fine."}\n{"text": \n', "a.jsonl, line 2"),
        (
            "a.conllu",
            "# a\n" + conllu("Dogs/_/NOUN/NNS/2/nsubj bark/_/VERB/VBP/0/root"),
            "a.conllu, line 2: every lemma",
        ),
        ("a.conllu", TREE + TREE.replace("2\tobj", "9\tobj"), "a.conllu, line 7: head 9 is outside"),
        ("a.conllu", TREE.replace("0\troot", "3\troot"), "line 1: the heads form a cycle"),
        ("a.conllu", TREE.replace("2\tobj", "_\tobj"), "line 3: the head '_' is not a number"),
        ("a.conllu", TREE.replace("\t", " "), "line 1: 1 tab-separated columns"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_bad_input_names_its_cause(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause):
        triples_of(write(tmp_path / name, content))


def test_a_glob_must_match_and_a_file_counts_once(tmp_path):
    path = write(tmp_path / "texts [1]/a.conllu", TREE)
    write(path.parent / ".DS_Store", b"\0\1")
    write(path.parent / "run/.verbspace/lock", "")
    write(path.parent / "run/results.md", "The model beats the baseline.")
    (tmp_path / "link.conllu").symlink_to(path)
    named = [path, path, path.parent, path.parent / "*.conllu", path.parent / "**/*", tmp_path / "link.conllu"]
    assert triples_of(*named) == {("dog", "chase", "cat"): 1}
    with pytest.raises(InputError, match="no corpus file matches"):
        triples_of(tmp_path / "*.txt")


@pytest.mark.parametrize("width", [40, 55, 72, 80, 100])
def test_hard_wrapped_prose_is_unwrapped(tmp_path, width):
    wrapped = textwrap.fill(PROSE, width)
    assert texts(write(tmp_path / "a.txt", f"CHAPTER I\n\n{wrapped}\n\n{wrapped}")) == ["CHAPTER I", PROSE, PROSE]


@pytest.mark.parametrize(
    "lines",
    [
        LINES * 3,
        ["the chef cooked rice .", "the mayor closed the school .", "nobody came ."],
        ["the chef cooked rice", "the mayor closed the school", "nobody came"],
        ["Mayor closes school", "The mayor closed the school on Monday.", "Parents object", "They wrote letters."],
    ],
)
def test_a_sentence_a_line_is_not_glued(tmp_path, lines):
    path = write(tmp_path / "a.txt", "\n".join(lines))
    assert texts(path) == texts(path, layout="lines") == lines
    assert texts(path, layout="paragraphs") == [" ".join(lines)]


def test_one_huge_line_is_read_in_blocks_and_cut_at_sentences(tmp_path):
    path = write(tmp_path / "a.txt", (LINES[1] + " ") * 150_000)
    assert (
        max(len(block) for _, block in textfiles.read_blocks(path, "utf-8", cut_lines=True))
        <= 2 * textfiles.BLOCK_BYTES
    )
    found = texts(path)
    assert all(text.endswith("school.") and len(text) <= MAX_UNIT for text in found)
    assert sum(text.count(LINES[1]) for text in found) == 150_000


def test_what_is_cut_or_dropped_is_counted(tmp_path):
    findings = Findings()
    found = texts(write(tmp_path / "a.txt", "word " * 1200 + "x" * 5000), findings)
    assert " ".join(found).split() == ["word"] * 1200
    assert findings.skipped == {"cut_sentences": 2, "overlong_tokens": 1}


@given(
    st.lists(st.text("ab. ,A\t\xa0é!", max_size=60).map(lambda line: line * 3), max_size=30),
    st.sampled_from(["auto", "lines", "paragraphs"]),
)
def test_layout_keeps_every_word_in_order(lines, layout):
    found = [text for *_, text in units(enumerate(lines), Source(Path(), layout=layout), Counter())]
    assert all(text and text == " ".join(text.split()) and len(text) <= MAX_UNIT for text in found)
    assert " ".join(found).split() == [word for word in " ".join(lines).split() if len(word) <= MAX_TOKEN]


@given(
    st.lists(st.text("aé€𝄞 ", max_size=12), min_size=1, max_size=20), st.sampled_from(["\n", "\r\n"]), st.integers(1, 9)
)
def test_lines_do_not_depend_on_the_block_size(tmp_path_factory, lines, newline, size):
    path = write(tmp_path_factory.getbasetemp() / "blocks.txt", newline.join(lines) + newline)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(textfiles, "BLOCK_BYTES", size)
        assert list(textfiles.read_lines(path, "utf-8")) == list(enumerate(lines, 1))


def test_conllu_with_comments_ranges_empty_nodes_and_spaces(tmp_path):
    rows = [
        "# newdoc",
        "# text = We can't reach New York",
        "1\tWe\twe\tPRON\t_\t_\t4\tnsubj\t_\t_",
        "2-3\tcan't\t_\t_\t_\t_\t_\t_\t_\t_",
        "2\tca\tcan\tAUX\t_\t_\t4\taux\t_\t_",
        "3\tn't\tnot\tPART\t_\t_\t4\tadvmod\t_\t_",
        "4\treach\treach\tVERB\t_\t_\t0\troot\t_\t_",
        "4.1\tgo\tgo\tVERB\t_\t_\t_\t_\t4:conj\t_",
        "5\tNew York\tNew York\tPROPN\t_\t_\t4\tobj\t_\t_",
    ]
    for name, newline in (("a.conllu", "\n"), ("no extension", "\r\n")):
        path = write(tmp_path / name, "\ufeff" + newline.join(rows))
        assert trees(path)["form"] == ["We", "ca", "n't", "reach", "New York"]
        assert triples_of(path) == {("we", "reach", "new_york"): 1}


def test_ukwac_is_latin_1_and_its_subject_reaches_the_main_verb(tmp_path):
    rows = [
        "Cafés\tcafé\tNNS\t1\t2\tSBJ",
        "will\twill\tMD\t2\t0\tROOT",
        "sell\tsell\tVV\t3\t2\tVC",
        "<\t<\tSYM\t4\t3\tP",
        "tea\t<unknown>\tNN\t5\t3\tOBJ",
    ]
    text = "\n".join(['<text id="ukwac:a">', "<s>", *rows, "</text>", "</s>", ""]) * 2
    path = write(tmp_path / "UKWAC-1.xml.gz", gzip.compress(text.encode("latin-1")))
    assert triples_of(path) == {("café", "sell", "tea"): 2}
    assert trees(path)["document"] == [0] * 5 + [1] * 5


@given(
    st.lists(
        st.lists(
            st.tuples(st.sampled_from(["a", "#", "é b", "null", "1-2"]), st.integers(0, 99)), min_size=1, max_size=6
        ),
        min_size=1,
        max_size=8,
    ),
    st.integers(20, 300),
)
def test_trees_survive_any_block_boundary(tmp_path_factory, sentences, size):
    words = [(n, form, pick % n) for sentence in sentences for n, (form, pick) in enumerate(sentence, 1)]
    text = "".join(
        "\n# a\n" * (n == 1) + f"{n}\t{form}\t{form}\tX\t_\t_\t{head}\tdep\t_\t_\n" for n, form, head in words
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(textfiles, "BLOCK_BYTES", size)
        found = trees(write(tmp_path_factory.getbasetemp() / "blocks.conllu", text))
    expected = [(n == 1, form, head and head - n) for n, form, head in words]
    assert list(zip(found["starts_sentence"], found["form"], found["head"], strict=True)) == expected
