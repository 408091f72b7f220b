"""`playspec train`, and the tables that play with what it learned."""

import re
from pathlib import Path

import pytest

import playspec
from learners import FAULTY, LUCK, NIM, nim_policy
from support import spec_text


@pytest.fixture(autouse=True)
def specs(folders, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    for name, rules in {"nim": NIM, "luck": LUCK, "faulty": FAULTY}.items():
        Path(f"{name}.yaml").write_text(spec_text(rules), encoding="utf-8")


def cached():
    return list(playspec.PolicyCache().folder.glob("*"))


def test_it_shows_a_curve_and_fills_the_cache(run):
    assert "learning this game in the background" in run("nim.yaml", "quit").out
    result = run("train nim.yaml --games 1000 --fresh")
    assert result.status == 0
    assert len(re.findall(r"^ +[\d,]+ +[\d.]+ s +\d+% +▒+", result.out, re.MULTILINE)) > 5
    assert re.search(r"it wins \d+%, where `random` wins \d+%", result.out)
    assert "background" not in run("nim.yaml", "quit").out
    assert "going on from a policy of 1,000" in run("train nim.yaml --set pile=9 --games 40").out


def test_a_file_repeats_and_leaves_the_cache_alone(run):
    for name in "ab":
        assert run(f"train nim.yaml --games 100 --seed 3 --out {name}.policy").status == 0
    state = playspec.load("nim.yaml").start()
    a, b = (playspec.Policy.open(f"{name}.policy").probabilities(state) for name in "ab")
    assert a == b
    assert cached() == []


def test_a_table_plays_and_hints_with_a_file(run, recorded):
    nim_policy().save("nim.policy")
    out = run("nim.yaml --policy nim.policy --seed 1 --record game.jsonl", "hint", "take 1").out
    assert re.search(r"The best moves.*\n +(9\d|100)% +take 2", out)
    assert recorded() == ["take 1", "take 1"]
    run("resume game.jsonl --policy nim.policy", "take 1")
    assert recorded(seat=2) == ["take 1", "take 3"]
    assert "background" not in out


@pytest.mark.parametrize(
    ("line", "seats"),
    [
        ("nim.yaml", ["human", "expert"]),
        ("nim.yaml --playouts 5", ["human", "search"]),
        ("nim.yaml --backend interpreter", ["human", "search"]),
        ("skerries --players 2 --seats human,expert", ["human", "search"]),
    ],
)
def test_who_takes_the_seats_left_over(run, monkeypatch, line, seats):
    monkeypatch.setenv("PLAYSPEC_TRAINING", "0")
    assert "background" not in run(f"{line} --record game.jsonl", "quit").out
    assert playspec.Record.open("game.jsonl").notes["seats"] == seats


def test_bots_on_their_own_wait_for_the_policy_and_repeat(run):
    first, again = (run("nim.yaml --seats learned,expert --playouts 5 --seed 1") for _ in range(2))
    assert first.out == again.out
    assert ("Learning" in first.err, again.err) == (True, "")


def test_it_says_when_nothing_was_learned(run):
    assert "learned nothing" in run("train luck.yaml --games 100").out
    assert cached() == []


def test_a_failing_rule_is_reported_with_its_line_and_seed(run):
    result = run("train faulty.yaml --games 100")
    assert result.status == 1
    assert re.match(r"faulty\.yaml:10:.*With seed \d+", result.err, re.DOTALL)


def test_ctrl_c_keeps_the_last_row_but_replaces_nothing_better(run, monkeypatch):
    def interrupted(*_, progress, **__):
        progress(nim_policy())
        raise KeyboardInterrupt

    nim_policy()
    monkeypatch.setattr(playspec, "train", interrupted)
    assert run("train nim.yaml").status == 130
    assert len(cached()) == 1
    assert "left as it was" in run("train nim.yaml").out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("train nim.yaml --out luck.yaml", "is not a policy; it was left alone"),
        ("train nim.yaml --out nowhere/a.policy", "no such folder"),
        ("train nim.yaml --seconds nan", "above 0"),
        ("train nim.yaml --start luck.yaml", "luck.yaml: this is not a playspec policy"),
        ("train skerries", "card games only"),
        ("nim.yaml --policy nim.policy --set pile=9", "outdated"),
        ("serve lunte --policy nim.policy", "is for Test, not for Lunte"),
        ("serve nim.yaml --policy nim.policy --watch", "cannot go with --watch"),
    ],
)
def test_wrong_calls(run, line, words):
    nim_policy().save("nim.policy")
    result = run(line)
    assert result.status == 2
    assert words in result.err
