"""The manual's examples run, and its links lead somewhere.

A page's examples run in order, in a folder that has only `examples/`. In a `console` block the
output must match too, where `...` stands for any text. A command that never ends, or that has a
placeholder such as FOLDER, is only read by the real parser.
"""

import doctest
import re
import shlex
import shutil

import pytest
from support import ROOT
from typer.main import get_command

from sevenstud.cli.application import create_app

MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]
NEVER_END = {"serve", "play", "seat", "--watch"}
NEED_A_SERVER = {"owner", "backup"}
PLACEHOLDER = re.compile(r"\b(FOLDER|FILE|LINK|NAME|TABLE)\b")


def pages_with(text):
    pages = [page for page in PAGES if re.search(text, page.read_text("utf-8"), re.MULTILINE)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def commands(page):
    """Yield each as its words, and the output that is shown for it, if any."""
    for kind, text in blocks(page):
        if kind == "sh":
            yield from ((shlex.split(line, comments=True), None) for line in text.splitlines())
        elif kind == "console":
            for line, output in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
                yield shlex.split(line, comments=True), output or None


def links(page):
    """Yield each as a path and an anchor."""
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        yield (page.parent / target).resolve() if target else page, anchor


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pages_with("^```python")
def test_the_python_examples_run(page, folder):
    names = {}
    for kind, text in blocks(page):
        if kind == "python" and ">>>" not in text:
            exec(text, names)
    outcome = doctest.testfile(str(page), module_relative=False, globs=names, encoding="utf-8")
    assert not outcome.failed


@pytest.mark.slow
@pages_with(r"^(\$ )?sevenstud ")
def test_the_commands_run(page, folder, sevenstud):
    for words, shown in commands(page):
        if words[:1] != ["sevenstud"]:
            continue
        arguments = words[1 : words.index(">")] if ">" in words else words[1:]
        if (NEVER_END | NEED_A_SERVER) & {*arguments} or PLACEHOLDER.search(" ".join(arguments)):
            read_by_the_parser(arguments)
            continue
        done = sevenstud(*arguments, XDG_DATA_HOME=str(folder / "data"), COLUMNS="100")
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert not shown or doctest.OutputChecker().check_output(shown, done.stdout, flags), (
            done.stdout
        )


def read_by_the_parser(arguments):
    command = get_command(create_app())
    while hasattr(command, "commands"):
        name, *arguments = arguments
        command = command.commands[name]
    command.make_context(name, arguments)


@pages_with("^```(sh|console)")
def test_the_scripts_and_make_targets_that_are_named_exist(page):
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE)
    for words, _ in commands(page):
        assert words[:1] != ["make"] or words[1] in targets
        for path in re.findall(r"\b(?:benchmarks|deploy|examples)/[\w./-]+", " ".join(words)):
            assert (ROOT / path).exists(), path


@pages_with(r"\]\(")
def test_links_lead_somewhere(page):
    for path, anchor in links(page):
        assert path.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
            assert anchor in anchors, f"{path.name}#{anchor}"


def test_each_page_is_in_its_folders_index_and_each_picture_is_shown():
    for page in set(MANUAL) - {ROOT / "docs" / "README.md"}:
        index = (page.parent.parent if page.name == "README.md" else page.parent) / "README.md"
        assert page in [path for path, _ in links(index)], page
    shown = {path for page in PAGES for path, _ in links(page)}
    assert set((ROOT / "docs" / "pictures").iterdir()) <= shown


def test_the_pages_that_the_source_names_exist():
    for folder in ("src", "benchmarks", "training", "examples", "deploy"):
        for source in (ROOT / folder).rglob("*"):
            if source.suffix in (".py", ".js", ".css", ".service"):
                for page in re.findall(r"docs/[\w/-]+\.md", source.read_text("utf-8")):
                    assert (ROOT / page).exists(), source
