"""The explorer and the report, in a real browser; and how a first run ends."""

import shlex
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

import toy
from helpers import PROJECT, code_blocks, command, settings_of, write
from verbspace.cli import main
from verbspace.corpus import nltk_data
from verbspace.explorer.site import page_name
from verbspace.report import glossary, plots
from verbspace.scores.results import Score
from verbspace.sketches.sketch import Word

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(params=[1300, 375])
def page(browser, request):
    page = browser.new_page(viewport={"width": request.param, "height": 800})
    faults = []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", faults.append)
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda asked: asked.url.startswith(("file:", "data:")) or faults.append(asked.url))
    yield page
    page.close()
    assert not faults


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_from_the_search_box_to_a_sentence_by_keyboard(page, speeches):
    page.goto((speeches / "explorer/index.html").as_uri())
    assert fits(page)
    page.keyboard.press("/")
    page.keyboard.type("zzzz")
    expect(page.get_by_role("listbox")).to_contain_text("No page")
    page.keyboard.press("Escape")
    page.keyboard.type("Han")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("handle")
    assert page.locator("svg text").count() > 5 and page.locator(".periods > div").count() == 6

    count = page.locator(".columns details").first
    expect(count.locator("p").first).to_be_hidden()
    count.locator("summary").focus()
    page.keyboard.press("Enter")
    expect(count.locator("p b").first).to_have_text("handled")
    assert fits(page)
    noun = count.locator("summary").inner_text().split()[0]
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text(f"{noun} noun")


def test_contrasts_have_their_sentences_and_corpus_text_stays_text(page, speeches):
    page.goto((speeches / "explorer/index.html").as_uri())
    page.get_by_role("link", name="Contrasts").click()
    expect(page.locator("h3")).to_have_text(["1950..1979", "1980..2009", toy.MARKUP, "Green"])
    page.locator("summary").first.click()
    expect(page.locator("details p").first).to_contain_text("restaurant")
    assert fits(page) and not page.locator("img").count()
    pages = "".join(file.read_text() for file in speeches.glob("explorer/*.html"))
    assert "&lt;zz&gt;" in pages and "<zz>" not in pages and "<img" not in pages and str(speeches.parent) not in pages


@pytest.mark.parametrize("file", ["report.html", "explorer/results.html"])
def test_the_results_name_the_winner_and_fit(page, finished, file):
    page.goto((finished / file).as_uri())
    expect(page.locator(".winner")).to_contain_text("The best model is")
    table = page.locator("table.scores").first
    expect(table).to_contain_text("Tsubaki et al. 2013")
    expect(table).to_contain_text("the sum of the word vectors")
    assert fits(page)
    if page.viewport_size["width"] > 1000:
        assert page.evaluate("[...document.querySelectorAll('.scroll')].every(e => e.scrollWidth <= e.clientWidth)")


def test_the_command_makes_the_workflows_site_and_overwrites_nothing(speeches, tmp_path, capsys):
    assert main(["explore", str(speeches)]) == 0
    assert capsys.readouterr().out.strip() == (speeches / "explorer/index.html").as_uri()
    assert main(["explore", str(speeches), "--out", str(tmp_path / "site")]) == 0
    made, ours = (
        {file.name: file.read_bytes() for file in each.glob("[!.]*")}
        for each in (tmp_path / "site", speeches / "explorer")
    )
    assert made == ours
    assert main(["explore", str(speeches), "--out", str(tmp_path / "site")]) == 1


def test_a_file_put_in_the_explorer_outlives_the_next_run(speeches, tmp_path):
    shutil.copytree(speeches.parent, tmp_path, dirs_exist_ok=True)
    write(tmp_path / "out/explorer/notes.txt", "mine")
    words = ["run", "speeches.csv", "--out", "out", "--configfile", "settings.yaml"]
    assert "explorer.kept-1" in command("verbspace", *words, cwd=tmp_path).stderr
    assert (tmp_path / "out/explorer.kept-1/notes.txt").read_text() == "mine"
    assert (tmp_path / "out/explorer/index.html").exists()


def test_a_page_name_is_safe():
    names = [page_name(Word(text, "noun", range(0))) for text in ("con", "../x", "é", "e" * 300)]
    assert names[0] == "con-noun.html" and len(set(names)) == 4
    assert all(name.isascii() and "/" not in name and len(name) < 70 for name in names)


def test_every_built_in_name_is_defined_and_every_row_is_plotted():
    settings = settings_of()
    assert all(glossary.model_in_words(name, entry.module) for name, entry in settings.models.items())
    assert all(glossary.defined("benchmarks", name) for name in settings.benchmarks)
    scores = [Score(f"m{number}", "none", "gs2011", "rho_averaged", 0.5, 0.4, 0.6, 9, 9) for number in range(40)]
    assert len(plots.ranking(scores).axes[0].get_yticklabels()) == 40


def test_an_own_corpus_gets_the_table_only_if_it_is_wanted():
    mine = {"corpus": ["texts"]}
    plain = settings_of(mine)
    assert plain.systems == [("verbspace", "ppmi-svd")] and not plain.benchmarks_in_use
    assert settings_of(plain.model_dump()) == plain
    whole = settings_of()
    assert settings_of(mine, {"benchmark_table": True}).systems == whole.systems and len(whole.systems) > 20
    assert settings_of(mine, {"models": ["add"]}).benchmarks_in_use == whole.benchmarks_in_use


def test_a_run_ends_with_commands_that_work(speeches, monkeypatch, capsys):
    printed = (speeches.parent / "printed.txt").read_text()
    closing = printed[printed.index("Read ") :].splitlines()
    assert "60 documents" in closing[0] and "--benchmarks" in closing[1] and len(closing) == 6
    monkeypatch.chdir(speeches.parent)
    for line in closing[-3:]:
        words = shlex.split(line)
        assert main(words[words.index("verbspace") + 1 :]) == 0 and len(capsys.readouterr().out.splitlines()) > 1


@pytest.mark.skipif(not nltk_data.corpora_folder().exists(), reason="needs nltk_data, which the first demo run fetches")
def test_the_tutorial_gives_what_it_shows(tmp_path):
    tutorial = (PROJECT / "docs/tutorial.md").read_text()
    (tmp_path / "query.py").write_text(code_blocks(tutorial, "python")[0])
    script = "\n".join([f"PATH={shlex.quote(sys.prefix)}/bin:$PATH", *code_blocks(tutorial, "sh"), "python query.py"])
    done = subprocess.run(["bash", "-ec", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    printed = {" ".join(line.split()) for line in done.stdout.splitlines()}
    contrast, *_ = code_blocks(tutorial, "text")
    assert {" ".join(line.split()) for line in contrast.splitlines()} <= printed
    assert "period sense label count documents share low high" in printed
