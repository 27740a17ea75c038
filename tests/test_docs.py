"""Every example in the README, the docs and the docstrings, run.

A page runs from top to bottom in a folder and a Python namespace of its own.

- A `pycon` block is a doctest.
- In a `console` block, `$ handscore ...` is followed by its output, standard error included.
  `$ cat NAME` makes the file from the text that follows, or checks it if it exists already.
  `echo` and `cat` may be piped into the command.
- In any output, `...` stands for any text.
"""

import doctest
import pkgutil
import re
import shlex
from importlib import import_module
from pathlib import Path

import pytest
from typer.testing import CliRunner

import handscore
from handscore.cli.app import make_app

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MODULES = ["handscore", *(m.name for m in pkgutil.walk_packages(handscore.__path__, "handscore."))]

BLOCK = re.compile(r"^```(pycon|console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def check_page(text):
    namespace = {}
    for block in BLOCK.finditer(text):
        if block[1] == "pycon":
            check_python(block[2], namespace, line=text.count("\n", 0, block.start(2)))
        else:
            assert block[2].startswith("$ "), f"A console block starts with no command:\n{block[2]}"
            for command, shown in COMMAND.findall(block[2]):
                check_command(command.replace("\\\n", ""), shown)


def check_python(source, namespace, line):
    test = doctest.DocTestParser().get_doctest(source, {}, "the page", "the page", line)
    assert test.examples, f"A pycon block has no example:\n{source}"
    test.globs = namespace
    check_doctest(test)


def check_doctest(test):
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    runner.run(test, out=report.append, clear_globs=False)
    assert not runner.failures, "".join(report)


def check_command(command, shown):
    words = shlex.split(command)
    if words[0] == "cat" and len(words) == 2 and not Path(words[1]).exists():
        Path(words[1]).write_text(shown.rstrip("\n") + "\n", encoding="utf-8")
        return
    output = output_of(words)
    pattern = ".*".join(map(re.escape, shown.rstrip("\n").split("...")))
    assert re.fullmatch(pattern, output.rstrip("\n"), re.DOTALL), f"$ {command}\n{output}"


def output_of(words, stdin=None):
    if "|" in words:
        pipe = words.index("|")
        return output_of(words[pipe + 1 :], output_of(words[:pipe], stdin))
    match words:
        case ["cat", name]:
            return Path(name).read_text(encoding="utf-8")
        case ["echo", *text]:
            return " ".join(text) + "\n"
        case ["handscore", *arguments]:
            result = CliRunner().invoke(
                make_app(), arguments, input=stdin, prog_name="handscore", catch_exceptions=False
            )
            assert (result.exit_code != 0) == ("Error: " in result.stderr), result.output
            return result.output
    raise AssertionError(f"A console block cannot run {shlex.join(words)}. Use an sh block.")


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_on_page(page):
    check_page(page.read_text(encoding="utf-8"))


def test_examples_in_docstrings():
    finder = doctest.DocTestFinder()
    tests = [test for name in MODULES for test in finder.find(import_module(name)) if test.examples]
    assert tests
    for test in tests:
        check_doctest(test)


@pytest.mark.parametrize(
    "page",
    [
        "```pycon\n>>> 1 + 1\n3\n```",
        "```pycon\n1 + 1\n```",
        "```console\n$ handscore count 5h\n...\nTotal 2\n```",
        "```console\n$ handscore count 5h\n```",
        "```console\nhandscore count 5h\n```",
        "```console\n$ cat a.txt\nAs\n$ cat a.txt\nKs\n```",
        "```console\n$ ls\n```",
    ],
)
def test_a_wrong_example_fails(page):
    with pytest.raises(AssertionError):
        check_page(page)


def test_the_tables_of_rules():
    page = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    counts = re.findall(r"^\| [^|]+ \| `([^`]+)` \| (?:.* = )?(\d+) \|$", page, re.MULTILINE)
    ranks = re.findall(r"^\| .* \| `([^`]+)` \| `(\(.*\))` \|$", page, re.MULTILINE)
    assert (len(counts), len(ranks)) == (7, 10)
    assert counts == [(hand, str(handscore.count(hand).total)) for hand, _ in counts]
    assert ranks == [(hand, str(handscore.hand_rank(hand))) for hand, _ in ranks]
