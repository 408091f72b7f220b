"""Finding and decoding files, the limits, and reading again from stored texts."""

import os
import pickle
import shutil
import unicodedata
from pathlib import Path

import pytest

from playspec.errors import SpecError
from playspec.spec import bundled_specs, composer, read_document, reread_document
from playspec.spec.document import Sources

SPEC = """\
playspec: 1
name: König
players: 2
cards: {Café: {value: 1}}
turn:
  - choose wait
"""


def refusal(spec):
    with pytest.raises(SpecError) as caught:
        read_document(spec)
    (problem,) = caught.value.problems
    return f"{problem.place}: {problem.message}\n{problem.hint}"


@pytest.mark.parametrize(
    "data",
    [
        *(SPEC.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        SPEC.encode("utf-32"),
        SPEC.encode("cp1252"),
        SPEC.replace("\n", "\r\n").encode(),
        SPEC.replace("\n", "\r").encode(),
        SPEC.replace("  ", "\xa0\xa0").encode(),
        unicodedata.normalize("NFD", SPEC).encode(),
        SPEC.encode() + b"\x1a",
    ],
    ids=range(11),
)
def test_a_file_reads_alike_however_it_was_saved(write, data):
    clean = read_document(write("game.yaml", SPEC))
    assert read_document(write("game.yaml", data)) == clean
    assert clean.cards[0].name.value == "Café"


@pytest.mark.parametrize(
    "form", ["---\n{}", "%YAML 1.2\n---\n{}...\n", "{}---\n", "```yaml\n{}```"]
)
def test_marks_around_the_document(write, form):
    assert read_document(write("game.yaml", form.format(SPEC))).name == "König"


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"", "1:1: this file is empty"),
        (b"# to do\n", "1:1: this file is empty"),
        (b"- a\n- b\n", "1:1: this file holds a list"),
        (b"Dear diary", "1:1: this file holds plain text"),
        (b"jobs: {test: {}}\non: push", "1:1: this is not a spec"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "1:1: this is a binary file"),
        (b"PK\x03\x04\x14\0\0\0word", "1:1: this is an office document"),
        (b"\xff\xfea", "1:1: this is not text"),
        (b"name: a\x1b[31m", "1:8: the control character U+001B"),
        ("playspec: 1\nname: Żar".encode("cp1250"), "2:7: this is neither UTF-8"),
        ("playspec: 1\nname: Дурак".encode("cp1251"), "2:7: this is neither UTF-8"),
    ],
)
def test_a_file_that_is_no_spec(write, data, expected):
    assert refusal(write("game.yaml", data)).startswith(f"game.yaml:{expected}")


def test_a_folder(write):
    write("games/mine.yaml", SPEC)
    assert "a folder, not a spec\nName a file in it: `mine.yaml`" in refusal("games")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_without_waiting_for_it():
    os.mkfifo("game.yaml")
    assert "not an ordinary file" in refusal("game.yaml")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("lunet", "did you mean `lunte`?"),
        ("mine", "did you mean `mine.yaml`?"),
        ("elsewhere/lunte.yaml", "no such file"),
        ("", "no such file"),
        ("a\0b", "no such file"),
        ("a" * 5000, "no such file"),
    ],
    ids=range(6),
)
def test_a_missing_file(write, name, expected):
    write("mine.yaml", SPEC)
    assert expected in refusal(name)


def test_a_file_comes_before_a_bundled_game(write, folder):
    (folder / "lunte").mkdir()
    assert read_document("lunte.yaml").name == "Lunte"
    assert read_document(Path(write("lunte.yaml", SPEC))).name == "König"
    assert read_document("lunte").name == "Lunte"


@pytest.mark.parametrize("name", bundled_specs())
def test_a_bundled_game_is_stored_without_its_path(name):
    document = read_document(name)
    assert all(key.startswith("<bundled>/") for key in document.sources.files)
    assert reread_document(document.sources) == document == pickle.loads(pickle.dumps(document))


def test_stored_texts_suffice(write, folder):
    write("all/base/cards.csv", "name,value\nsun,3\n")
    write("all/base/a.yaml", "playspec: 1\nextends: lunte\ncards: {sky: {from: cards.csv}}")
    write("all/mine/b.yaml", "playspec: 1\nextends: ../base/a.yaml")
    sources = read_document(folder / "all/mine/b.yaml").sources
    shutil.rmtree(folder / "all")
    assert sources.root == "b.yaml"
    assert set(sources.files) == {
        "b.yaml",
        "../base/a.yaml",
        "../base/cards.csv",
        "<bundled>/lunte.yaml",
    }
    assert reread_document(sources).cards[-1].properties == {"value": 3}


def test_stored_texts_never_lead_to_a_file(write):
    write("base.yaml", SPEC)
    for base in ("base.yaml", "lunte"):
        with pytest.raises(SpecError, match="there is no spec"):
            reread_document(Sources("a.yaml", {"a.yaml": f"playspec: 1\nextends: {base}"}))
    with pytest.raises(SpecError, match="was not stored"):
        reread_document(Sources("base.yaml", {}))


def test_only_yaml_and_csv_files_are_read(write, problem, folder):
    write("private.txt", "name\nswordfish\n")
    (folder / "link.csv").symlink_to("private.txt")
    assert "not a YAML file" in problem("extends: private.txt")
    assert "not a CSV file" in problem("cards: {a: {from: private.txt}}")
    assert "links to a file that is neither" in problem("cards: {a: {from: link.csv}}")


def test_the_size_limit(write):
    padding = 5_000_000 - len(SPEC.encode())
    assert read_document(write("game.yaml", SPEC.encode() + b"#" * padding)).name == "König"
    assert "5 MB" in refusal(write("game.yaml", SPEC.encode() + b"#" * (padding + 1)))


def aliases(levels, leaf="stop"):
    lines = [f"  s{n}: &s{n} [{', '.join([f'*s{n - 1}'] * 10)}]" for n in range(1, levels)]
    return "\n".join(["steps:", f"  s0: &s0 {leaf}", *lines])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (aliases(30), "more than 1,000,000 nodes"),
        (aliases(5, "a" * 10_000), "more than 20,000,000 characters"),
        ("setup: &a [*a]", "inside itself"),
        ("setup: " + "[" * 100 + "]" * 100, "more than 100 deep"),
        ("setup: " + "[" * 500_000, "more than 100 deep"),
        ("setup:\n" + "- " * 5000, "more than 100 deep"),
        (f"setup: &a {'[' * 60}{']' * 60}\nturn: {'[' * 60}*a{']' * 60}", "more than 100 deep"),
        ("name: !!python/object/apply:os.getcwd []", "tags"),
        ("name: !!str a", "tags"),
    ],
    ids=range(9),
)
def test_limits(problem, text, expected):
    assert expected in problem(text)


def test_nodes_count_without_aliases_too(problem, monkeypatch):
    monkeypatch.setattr(composer, "MAX_NODES", 1000)
    assert "more than 1,000 nodes" in problem(f"score: [{'1, ' * 1000}]")


def test_the_deepest_nesting_is_read(read):
    nested = "[" * 99 + "1" + "]" * 99
    assert read(f"score: {nested}").score.body.value == nested


def test_the_number_of_files_is_limited(write, problem):
    for number in range(150):
        write(f"{number}.yaml", f"playspec: 1\nextends: {number + 1}.yaml")
    assert "at most 100 files" in problem("extends: 0.yaml")


def test_the_number_of_problems_is_limited(problems):
    assert len(problems("".join(f"key{number}: 1\n" for number in range(500)))) == 100
