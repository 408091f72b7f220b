import json

import pytest

from support import run_main

RACE = """
playspec: 1
name: Race
players: 2..4
options:
  head_start: 0
  rounds: 3
cards:
  token: {copies: 1}
vars:
  points: {per: player, start: 0}
actions:
  run:
    do:
      - roll 1..6 as die
      - add die to points
  walk:
    do: add 3 to points
play:
  - add head_start to points
  - repeat rounds times:
      - each player: choose run, walk
score: points
"""


@pytest.fixture
def race(tmp_path):
    """Writes a fair dice race, with some of its text replaced, and gives the path."""
    made = []

    def write(*replacements):
        text = RACE
        for old, new in replacements:
            assert old in text
            text = text.replace(old, new)
        made.append(tmp_path / f"race{len(made)}.yaml")
        made[-1].write_text(text, encoding="utf-8")
        return made[-1]

    return write


@pytest.fixture
def run(capsys):
    def call(*words):
        result = run_main(capsys, *words)
        result.data = json.loads(result.out) if "--json" in words and result.out else None
        return result

    return call
