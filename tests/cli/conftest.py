import io
import os
import select
import subprocess
import sys
import time
from pathlib import Path

import pytest

import playspec
from support import DECK, ZONES, run_main, spec_text

DEAL = """
setup:
  - move cards to deck
  - shuffle deck
  - deal 10 from deck to hand
"""


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    """An empty working folder, and a state folder that is not the developer's."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "state" / "playspec"


@pytest.fixture
def run(capsys, monkeypatch):
    """Run a command line, with one answer a line on its input."""

    def run(line, *answers):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{x}\n" for x in answers)))
        return run_main(capsys, *line.split())

    return run


@pytest.fixture
def recorded():
    """The moves in `game.jsonl`, or those of one seat."""

    def recorded(seat=None, path="game.jsonl"):
        history = playspec.Record.open(path).state().history
        return [str(move) for mover, move in history if seat in (None, mover)]

    return recorded


@pytest.fixture
def write_spec():
    """Write `test.yaml`: two hands of ten standard cards, and these rules."""

    def write_spec(rules):
        Path("test.yaml").write_text(spec_text(DECK, ZONES, DEAL, rules), encoding="utf-8")

    return write_spec


class Terminal:
    """The command in a process of its own, on a pseudo-terminal."""

    def __init__(self, line, **variables):
        self.master, slave = os.openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "playspec_cli", *line.split()],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env={**os.environ, "TERM": "xterm-256color", "INPUTRC": os.devnull, **variables},
        )
        os.close(slave)
        self._unread = b""

    def type(self, keys):
        os.write(self.master, keys.encode())

    def until(self, text):
        """What appears up to and including this text."""
        wanted, deadline = text.encode(), time.monotonic() + 120
        while wanted not in self._unread:
            assert time.monotonic() < deadline, self._unread
            if select.select([self.master], [], [], 1)[0]:
                self._unread += os.read(self.master, 65536)
        seen, _, self._unread = self._unread.partition(wanted)
        return (seen + wanted).decode()


@pytest.fixture
def terminal():
    if not hasattr(os, "openpty"):
        pytest.skip("this system has no pseudo-terminals")
    started = []

    def start(line, **variables):
        started.append(Terminal(line, **variables))
        return started[-1]

    yield start
    for one in started:
        one.process.kill()
        one.process.wait()
        os.close(one.master)
