"""The `field` section: its faults, its functions, and shots in records and samples."""

import json
import pickle
import subprocess
import sys

import pytest

import playspec

SPEC = """\
playspec: 1
name: Rink
players: 2
options: {side: 400}
field:
  size: [2 * side, side]
  shake: 5
  areas:
    goal: {centre: [600, 200], diameter: 100}
    end: [{x: 0..100}, {x: 700..800}]
cards:
  stone:
    copies: 3
    piece: {diameter: 40, mass: 100}
  pin:
    piece: {size: [60, 20, 10], mass: 10}
  spot:
    piece: {size: [50, 50], marker: true}
  coin:
    value: 1
formulas:
  one: first(box where it is stone)
setup:
  - do put(one, player, 100, 200, 0, flat)
  - do put(pin, none, 640, 200, 450, upright)
  - do put(spot, seat(2), 620, 200, 0, flat)
actions:
  go:
    choose: {angle: 0..359, power: 0..100}
    do: do shoot(one, angle, power)
turn: choose go
"""


@pytest.fixture
def load(tmp_path):
    def load(old="", new="", more=""):
        assert old in SPEC
        path = tmp_path / "rink.yaml"
        path.write_text(SPEC.replace(old, new, 1) + more, encoding="utf-8")
        return playspec.load(path)

    return load


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("[2 * side, side]", "[2 * side, side - 400]", "width is 0, but must be from 10"),
        ("[2 * side, side]", "[2 * side, 9999999]", "to 50000 mm"),
        ("[2 * side, side]", "[2 * sied, side]", "did you mean `side`"),
        ("[2 * side, side]", "[800]", "size"),
        ("shake: 5", "bounce: 120", "from 0 to 100 per cent"),
        ("shake: 5", "friction: 0", "`friction` is 0"),
        ("shake: 5", "friction: 0.3", "whole"),
        ("shake: 5", "friction: true", "friction"),
        ("shake: 5", "fricton: 30", "did you mean `friction`"),
        ("shake: 5", "top_speed: 20000", "too far to simulate"),
        ("mass: 100", "mass: 0", "`mass` of `stone` is 0"),
        ("mass: 100", "mass: -5", "`mass` of `stone` is -5"),
        ("40, mass: 100", "40", "needs a `mass`"),
        ("diameter: 40", "diameter: 401", "from 2 to 400 mm"),
        ("diameter: 40,", "", "either `size` or `diameter`"),
        ("mass: 100", "mass: 100, topples_at: 5", "cannot topple"),
        ("[60, 20, 10]", "[60, 20, 70]", "thickness of `pin` is 70"),
        ("[60, 20, 10]", "[500, 500]", "width of `pin` is 500"),
        ("marker: true", "marker: true, mass: 3", "is a marker"),
        ("{x: 0..100}", "{x: 100..0}", "is empty"),
        ("{x: 0..100}", "{x: 100}", "must be a range"),
        ("700..800", "700..900", "end of `end` is 900"),
        (", {x: 700..800}", "", "each of 2 seats"),
        (", diameter: 100", "", "`centre` and `diameter`"),
        ("    goal:", "    inside:", "`inside`"),
        ("    goal:", "    my-goal:", "`my-goal`"),
    ],
)
def test_an_impossible_field_is_an_error_at_its_line(load, old, new, words):
    with pytest.raises(playspec.SpecError) as caught:
        load(old, new)
    (problem,) = caught.value.problems
    assert words in str(problem)
    assert problem.place.line == SPEC[: SPEC.index(old)].count("\n") + 1


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        (
            "do put(last(box where it is stone), player, 130, 200, 0, flat)",
            "overlap seat 1's stone",
        ),
        ("do put(one, player, 19, 200, 0, flat)", "inside the walls"),
        ("do put(one, player, 200, 200, 0, upright)", "cannot stand upright"),
        ("do put(coin, player, 200, 200, 0, flat)", "no `piece`"),
        ("do shoot(last(box where it is stone), 0, 50)", "not on the field"),
        ("do shoot(spot, 0, 50)", "is a marker"),
        ("do shoot(one, 0, 101)", "from 0 to 100"),
        ("do topple(one, 0)", "lying flat"),
    ],
)
def test_an_impossible_step_is_a_fault_at_its_line(load, statement, words):
    with pytest.raises(playspec.RuleFault) as caught:
        load("actions:", f"  - {statement}\nactions:").start(seed=1)
    assert words in str(caught.value)
    assert statement in caught.value.problems[0].place.source


def test_what_the_functions_answer(load):
    facts = [
        "pieces == [one, pin, spot]",
        "one.on_field and not coin.on_field",
        "[pin.x, pin.y, pin.angle] == [640, 200, 90] and pin.stance == upright",
        "one.owner == seat(1) and pin.owner == none",
        "[goal.min_x, goal.max_x, goal.min_y, goal.max_y] == [550, 650, 150, 250]",
        "inside(goal) == [pin, spot] and inside(end(1)) == [one] and not any(inside(end(2)))",
        "touching(end(1)) == [one] and overlapping(spot) == [pin]",
        "pieces_at(648, 200) == [pin] and pieces_at(630, 200) == [pin, spot]",
        "distance(one, pin) == 540 and distance_to(one, goal) == 450",
        "fits(one, goal, 600, 200, 0, flat) and not fits(one, goal, 611, 200, 0, flat)",
        "fits(one, none, 20, 20, 0, flat) and not fits(one, end(1), 81, 200, 0, flat)",
        "can_topple(pin, 0) and not can_topple(one, 0)",
    ]
    checks = "".join(
        f"  - if not ({fact}): fail because fact {n}\n" for n, fact in enumerate(facts)
    )
    assert not load("actions:", f"{checks}actions:").start(seed=1).over
    with pytest.raises(playspec.RuleFault, match="fact 2"):
        load(
            "640, 200, 450, upright)\n", f"640, 200, 0, upright)\n{checks.splitlines()[2]}\n"
        ).start()


def ends(game, seed, *moves):
    state = game.start(seed=seed)
    for move in moves:
        state.play(move)
    return state.view(1).to_dict()["field"]["pieces"]


def test_the_shake_follows_the_seed_and_stays_within_its_bounds(load):
    game = load()
    spots = [tuple(ends(game, seed, "go 0 50")[0][2:4]) for seed in range(30)]
    assert spots[0] == tuple(ends(game, 0, "go 0 50")[0][2:4])
    assert len(set(spots)) > 20
    slide = 1250**2 / (2 * 0.3 * 9810)
    assert all(abs(x - 100 - slide) < 0.11 * slide and abs(y - 200) < 0.1 * slide for x, y in spots)
    steady = load("shake: 5", "shake: 0")
    assert ends(steady, 1, "go 0 50") == ends(steady, 2, "go 0 50")


def test_a_shot_of_no_power_moves_nothing(load):
    game = load()
    assert ends(game, 1, "go 0 0") == ends(game, 1)


def played(moves=25):
    game = playspec.load("bunker-bash")
    state, bot = game.start(seed=4), playspec.bot("random", game, seed=4)
    for move in ["formation rampart", "ready"] * 2:
        state.play(move)
    for _ in range(moves):
        state.play(bot.choose(state))
    return state


@pytest.fixture(scope="module")
def battle():
    return played()


def test_a_record_replays_to_the_same_positions_without_pymunk(battle, tmp_path):
    playspec.Record.create(tmp_path / "game.jsonl", battle).save(battle)
    script = (
        "import json, sys; sys.modules['pymunk'] = None; import playspec;"
        "print(json.dumps(playspec.Record.open(sys.argv[1]).state().view(1).to_dict()))"
    )
    run = [sys.executable, "-c", script, tmp_path / "game.jsonl"]
    view = json.loads(subprocess.run(run, capture_output=True, check=True, timeout=120).stdout)
    assert view == battle.view(1).to_dict()
    assert sum(event["kind"] == "note" for event in view["log"]) > 8


@pytest.mark.parametrize(
    "outcome",
    [
        7,
        None,
        [{"piece": 99, "keys": [[0, 100, 100, 0, 0]], "off": False}],
        [{"piece": 0, "keys": [], "off": False}],
        [{"piece": 0, "keys": [[0, "x", 100, 0, 0]], "off": False}],
        [{"piece": 0, "keys": [[0, -500, 100, 0, 0]], "off": False}],
    ],
)
def test_a_damaged_shot_in_a_record_is_reported(load, tmp_path, outcome):
    state, path = load().start(seed=1), tmp_path / "game.jsonl"
    record = playspec.Record.create(path, state)
    state.play("go 0 50")
    record.save(state)
    head, line = path.read_text(encoding="utf-8").splitlines()
    path.write_text(f"{head}\n{json.dumps({**json.loads(line), 'outcomes': [outcome]})}\n")
    with pytest.raises(playspec.RecordError, match=r"game.jsonl:2:1: .* damaged"):
        playspec.Record.open(path).state()


def test_copies_pickles_samples_and_undo_keep_the_field(battle):
    assert pickle.loads(pickle.dumps(battle)) == battle
    assert battle.sample(2, seed=1).view(2) == battle.view(2)
    one, two = battle.copy(), battle.copy()
    bot = playspec.bot("random", battle.game, seed=1)
    while (move := bot.choose(one)).action != "shoot":
        one.play(move)
        two.play(move)
    before = one.copy()
    one.play(move)
    two.play(move)
    assert one == two != before
    one.undo()
    assert one == before


def test_a_card_game_does_not_load_the_physics():
    script = (
        "import sys, playspec; playspec.load('lunte'); print('playspec.physics' in sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=120
    )
    assert done.stdout.strip() == "False"
