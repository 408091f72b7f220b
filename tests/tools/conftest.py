from functools import partial
from pathlib import Path

import pytest

import playspec
from support import DECK, ZONES, run_main, spec_text

DEAL = """
setup:
  - move cards to deck
  - shuffle deck
  - deal 5 from deck to hand
"""


@pytest.fixture(autouse=True)
def state_folder(tmp_path, monkeypatch):
    """Tests run in an empty folder, and save nothing in the developer's own."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    return tmp_path / "state" / "playspec"


@pytest.fixture
def run(capsys):
    return partial(run_main, capsys)


@pytest.fixture
def write():
    """Write a spec with a French deck, a deck, hands of five and a table."""

    def write(*parts, name="game.yaml", players=2, setup=DEAL):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(spec_text(DECK, ZONES, setup, *parts, players=players), encoding="utf-8")
        return name

    return write


@pytest.fixture
def check(write):
    """Each problem as its code and its line. Zones that a small test leaves idle do not count."""

    def check(*parts, games=None, **more):
        check.result = playspec.validate(write(*parts, **more), games=games)
        return [
            (problem.code, problem.place.source.strip())
            for problem in check.result.problems
            if "the zone `table`" not in problem.message
        ]

    return check
