"""However a sound spec is damaged, the result is a game or a SpecError, and never a crash."""

import re
from contextlib import suppress
from functools import cache
from random import Random

import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import playspec
from playspec.errors import SpecError
from playspec.spec import read_document, reread_document
from playspec.spec.composer import read_yaml
from playspec.spec.document import Sources

# It uses the keys that the two bundled games do not.
OVERLAY = """\
playspec: 1
extends: [lunte]
players: 4
teams: [[1, 3], [2, 4]]
max_moves: 200
options:
  bombs: 3
  bids: [1, 2]
  wind: {default: 1, range: 1..2, by_month: [1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2]}
cards:
  standard: {ace: low, ranks: [A, 9..10], suits: [clubs], jokers: 1, copies: 2}
  spark: {each: {tint: [pale, dark], value: 1..2}, name: "{tint}{value}", copies: value}
  charm: {from: charms.csv, value: 0}
  relic:
    value: 1
    list: [idol, {name: mask, effect: add 1 to bonus, on_gain: [add 2 to bonus]}]
zones:
  spare: {visible: others, per: team, count: 2, when_empty: rest}
vars:
  bonus: &own {per: player, start: 0}
  malus: *own
  mood: {one_of: [calm, wild], start: calm}
formulas:
  twice(n): 2 * n
actions:
  douse: {before: add twice(1) to bonus}
  boast:
    choose:
      tone: {one_of: [loud, soft]}
      size: {from: bids, means: 1 if size < 2 else 2}
    require:
      - size > 0: Too small.
    do:
      - if tone == loud:
          - say: "{player} boasts"
        else: set mood to wild
steps:
  rest: reset malus
turn: {after: choose boast or pass}
score: base + bonus - malus
examples:
  Boasting: {players: 4, options: {bombs: 1}, seed: 2, given: {bonus 1: 3}, expect: bonus == 3}
"""
TABLE = 'Charms\nname,value,copies,about,effect\nstar,2,1,"Shines, a bit",reset bonus\nmoon,,2,,\n'
SCRAPS = [
    *"-:#,[]{}()'\"&*!|>%@?\t\n\\=.;“é0",
    *(": ", "- ", " #", "  ", "\n  ", "\n- ", "---\n", "..", "<<: ", "*own", "&own ", "\\u00"),
    *("null", "none", "true", "-1", "1.5", "99999999999", "if ", " else ", "not ", "it", "base"),
]
VALUES = [
    *(None, True, 0, -1, 17, 2**40, 1.5, "", "a b", "x", "1..3", "3..1", "{x}", "today", "hand"),
    *([], {}, [[]], [None], [1, "a"], [{}], {"a": None}, {"before": "stop"}, {"default": []}),
]
KEYS = ["name", "list", "each", "from", "kind", "before", "do", "say", "else", "f(", "", "one_of"]


@cache
def originals():
    lunte, hearts = (read_document(name).sources.files for name in ("lunte", "hearts"))
    overlay = {"game.yaml": OVERLAY, "charms.csv": TABLE, **lunte}
    return [
        ("game.yaml", overlay),
        ("charms.csv", overlay),
        *(("game.yaml", {"game.yaml": text}) for text in (*lunte.values(), *hearts.values())),
    ]


def damage_text(text, random):
    words = re.findall(r"\w+|\s+|.", text)
    lines = text.splitlines(keepends=True)
    parts = random.choice([words, words, lines])
    at = random.randrange(len(parts))
    scrap, other = random.choice(SCRAPS), random.choice(parts)
    parts[at] = random.choice(["", scrap, scrap + parts[at], other, other + parts[at]])
    return "".join(parts) or "a"


def slots(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def damage_data(text, random):
    data = read_yaml(text, "game.yaml").plain()
    found = list(slots(data))
    (holder, key), (other, other_key) = random.choice(found), random.choice(found)
    value = random.choice([random.choice(VALUES), other[other_key], [holder[key]]])
    if isinstance(holder, dict) and random.random() < 0.3:
        value, key = holder.pop(key), random.choice([random.choice(KEYS), str(other_key)])
    holder[key] = yaml.safe_load(yaml.safe_dump(value))
    return yaml.dump(data, Dumper=getattr(yaml, "CSafeDumper", yaml.SafeDumper), sort_keys=False)


def damaged(random):
    name, files = random.choice(originals())
    text = files[name]
    if name.endswith(".yaml") and random.random() < 0.4:
        text = damage_data(text, random)
    else:
        for _ in range(random.choice([1, 1, 2, 4])):
            text = damage_text(text, random)
    return {**files, name: text}


def check_problems(error, files):
    assert error.problems
    for problem in error.problems:
        place = problem.place
        lines = files[place.file].split("\n")
        assert 1 <= place.line <= len(lines)
        assert 1 <= place.column <= len(lines[place.line - 1]) + 1
        assert not re.search(
            "while (scanning|parsing)|not valid under|is not of type", str(problem)
        )


def play(files, folder, random):
    """Load the files as a user does, and make a few random moves. Returns how many."""
    for name in files.keys() & {"game.yaml", "charms.csv"}:
        (folder / name).write_text(files[name], encoding="utf-8")
    state = playspec.load("game.yaml").start(seed=1)
    with suppress(playspec.TooManyMoves):
        while not state.over and len(state.history) < 12:
            state.view(state.to_move).to_dict()
            state.play(random.choice(state.moves()))
    return len(state.history)


def test_the_originals_play(folder):
    assert [play(files, folder, Random(1)) for _, files in originals()] == [12] * 4


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.randoms(use_true_random=True))
def test_a_damaged_spec_is_a_document_or_a_spec_error(random):
    files = damaged(random)
    try:
        document = reread_document(Sources("game.yaml", files))
    except SpecError as error:
        check_problems(error, files)
    else:
        assert (document.turn is None) != (document.play is None)


# Each example writes all the files that it reads, so one folder serves them all.
@settings(
    derandomize=True,
    max_examples=200,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(random=st.randoms(use_true_random=True))
def test_a_damaged_spec_is_a_game_or_a_spec_error(folder, random):
    files = damaged(random)
    try:
        play(files, folder, random)
    except SpecError as error:
        check_problems(error, files)
