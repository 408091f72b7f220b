from textwrap import dedent

import pytest

from playspec.errors import SpecError
from playspec.spec import read_document

# After the text under test, so that line numbers in tests count from that text's first line.
REST = {"playspec": "1", "name": "Test", "players": "2", "turn": "choose wait"}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def write(folder):
    def write(name, content):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return name

    return write


@pytest.fixture
def read(write):
    """Read a part of a spec, completed with whichever required keys it lacks."""

    def read(text, name="game.yaml"):
        text = dedent(text).lstrip("\n")
        keys = {line.partition(":")[0] for line in text.splitlines()}
        keys |= {"name", "players", "turn"} if "extends" in keys else set()
        keys |= {"turn"} if "play" in keys else set()
        rest = "".join(f"{key}: {value}\n" for key, value in REST.items() if key not in keys)
        return read_document(write(name, f"{text}\n{rest}".encode()))

    return read


@pytest.fixture
def problems(read):
    def problems(text):
        with pytest.raises(SpecError) as caught:
            read(text)
        return caught.value.problems

    return problems


@pytest.fixture
def problem(problems):
    """The only problem, as `FILE:LINE:COLUMN: message` and the hint, without the quoted line."""

    def problem(text):
        (found,) = problems(text)
        return f"{found.place}: {found.message}\n{found.hint}"

    return problem
