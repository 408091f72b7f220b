"""A policy's inputs come from what its seat knows, and training gives the same ones as a table."""

from collections import Counter

import numpy as np
import pytest

import playspec
from playspec.api.game import compiled_of, playthrough_of
from playspec.learning import selfplay
from playspec.learning.arena import Arena
from playspec.learning.inputs.encoding import Encoding
from playspec.learning.network import Network, chances
from recalling import Follower, named, real_inputs
from support import BUNDLED, DECK, ZONES, make, short_game

CARD_GAMES = [x for x in BUNDLED if not compiled_of(short_game(x)).rules.extensions]


def followed(game, seed=1, moves=40):
    state, bot = game.start(seed=seed), playspec.bot("random", game, seed)
    follower = Follower(game, seed)
    while not state.over and len(state.history) < moves:
        yield state, follower
        follower.play(state.play(bot.choose(state)))


def inputs_by_move(state):
    return dict(zip(map(str, state.moves()), real_inputs(state), strict=False))


@pytest.mark.parametrize("name", CARD_GAMES)
def test_recall_never_knows_more_than_knowledge(name):
    for state, follower in followed(short_game(name)):
        for seat, known in playthrough_of(state).witness().knowledge.items():
            for zone, masks in enumerate(known.masks):
                sure = Counter(x.bit_length() - 1 for x in masks if x.bit_count() == 1)
                assert follower.known(seat, zone) <= sure


@pytest.mark.parametrize("name", CARD_GAMES)
def test_a_sample_gives_the_same_inputs(name):
    for state, _ in followed(short_game(name), moves=25):
        if len(state.history) % 8 == 0:
            assert real_inputs(state.sample(state.to_move, 1)) == real_inputs(state)


@pytest.mark.parametrize(
    "name",
    ["lunte", "hanabi", "hearts", "spades", "klondike", "leduc-poker", "night-train"],
)
def test_training_and_the_table_give_the_same_inputs(name):
    for state, follower in followed(short_game(name), moves=25):
        assert follower.inputs() == real_inputs(state)


def test_a_seat_remembers_covered_cards():
    hands = {"hand 1": ["fuse30"] * 5, "hand 2": ["fuse5"] * 5}
    state = playspec.load("lunte").start(seed=1, given=hands)
    state.play("lay fuse30 1")
    state.play("lay fuse5 1")
    assert real_inputs(state)[-1]["lines 1: value"] == 35


def test_a_card_is_told_against_the_top_of_the_pile_that_is_chosen_for_it():
    rules = """
      piles: {count: 2, visible: top}
    actions:
      put: {choose: {card: hand, pile: piles}, do: move card to pile}
    play: choose put
    """
    given = {"hand 1": ["7H"], "piles 1": ["9H"], "piles 2": ["2C"]}
    state = make(DECK, ZONES.rstrip() + rules.replace("\n    ", "\n")).start(seed=1, given=given)
    inputs = inputs_by_move(state)
    assert "put against the top = same suit, lower" in inputs["put 7H 1"]
    assert "put against the top = other suit, higher" in inputs["put 7H 2"]


def test_a_move_is_told_by_what_it_does_to_a_formula_that_calls_itself():
    rules = """
    formulas:
      weight(held): top(held).rank + weight(held - top(held)) if any(held) else 0
    actions:
      throw: {choose: {card: hand}, do: move card to table}
    play: choose throw
    """
    state = make(DECK, ZONES, rules).start(seed=1, given={"hand 1": ["3H", "9S"]})
    *moves, position = real_inputs(state)
    assert position["weight(hand)"] == 12
    assert [move["change after throw: weight(hand)"] for move in moves] == [-3, -9]


def test_a_formula_of_shown_cards_counts_those_that_the_mover_has_yet_to_show():
    rules = """
      shown: {per: player, visible: everyone}
    formulas:
      power: sum((shown + table).rank)
      rivals_power: sum(after(player).shown.rank) + 1
    actions: {wait: , rest: }
    play:
      - choose wait, rest
      - each player: move hand to shown
    """
    given = {"hand 1": ["3H", "9S"], "hand 2": ["8D"], "table": ["2C"]}
    state = make(DECK, ZONES.rstrip() + rules.replace("\n    ", "\n")).start(seed=1, given=given)
    position = real_inputs(state)[-1]
    assert (position["power"], position["rivals_power"]) == (14, 1)


def test_the_last_card_of_a_column_is_told_with_the_size_of_the_pile_beside_it():
    state = playspec.load("klondike").start(seed=1, given={"columns 4": ["AS"]})
    (move,) = (x for x in real_inputs(state)[:-1] if x.get("home card: name = AS"))
    assert move["size of hidden by home card"] == len(state.cards("hidden", index=4)) > 0


def test_a_question_to_a_seat_is_told_with_what_that_seat_has_asked_and_been_given():
    hands = {"hand 1": ["3H", "9S"], "hand 2": ["3D", "8D", "9D"], "hand 3": ["3C", "8C"]}
    state = playspec.load("go-fish", 3).start(seed=1, given=hands)
    state.play("ask 3 3")
    state.play("ask 3 9")
    inputs = inputs_by_move(state)
    asked, held = "times that the target made ask wanted", "target's cards with rank ask wanted"
    assert {move for move, x in inputs.items() if x.get(asked)} == {"ask 1 3", "ask 1 9"}
    assert {move: x[held] for move, x in inputs.items() if held in x} == {"ask 1 3": 1}


def test_a_question_to_a_seat_reads_the_private_cards_of_its_team():
    rules = """
    teams: 2
    zones:
      chest: {per: team, visible: owner}
    actions:
      ask: {choose: {target: others, suit: suits}}
    play: choose ask
    """
    state = make(DECK, rules, players=4).start(seed=1, given={"chest 1": ["3H", "9H"]})
    held = "target's cards with suit ask suit"
    assert {move: x[held] for move, x in inputs_by_move(state).items() if held in x} == {
        "ask 3 hearts": 2
    }


def test_a_question_about_a_hidden_card_is_told_with_how_likely_a_yes_is():
    names = ("grey_trunk", "grey_violin", "green_violin")
    given = {f"identity {seat}": [name] for seat, name in enumerate(names, 1)}
    state = playspec.load("night-train", 3).start(seed=1, given=given)
    state.play("ask 3 purple")
    inputs = inputs_by_move(state)
    # Seat 2 sees one grey coat, so 3 of the 7 passengers that seat 3 may be are grey.
    eighths = [inputs[f"ask 3 {x}"].get("share that passes ask", 0) for x in ("grey", "green")]
    assert eighths == [8 * 3 // 7, 8 * 4 // 7]
    assert inputs["ask 3 purple"]["surely none passes ask"]
    assert "surely none passes ask" not in inputs["ask 1 purple"]


def test_a_formula_that_reads_hidden_cards_gets_only_the_known_ones():
    rules = """
    formulas:
      theirs: sum(after(player).hand.rank)
      next_rank: top(deck).rank
    actions:
      give: {choose: {card: hand}, do: [move card to table, move card to after(player).hand]}
    setup: [move cards to deck, shuffle deck, deal 3 from deck to hand]
    turn: [choose give, choose give]
    score: theirs + next_rank
    """
    state = make(DECK, ZONES, rules).start(seed=1, given={"hand 1": ["9S", "2C", "3C"]})
    assert "theirs" not in real_inputs(state)[-1]
    state.play("give 9S")
    assert real_inputs(state)[-1]["theirs"] == 9
    assert not any(name.startswith("next_rank") for name in real_inputs(state)[-1])


@pytest.mark.parametrize("name", ["lunte", "hanabi", "holdem", "gin-rummy"])
def test_the_module_gives_the_inputs_and_chances_that_python_does(name):
    game = short_game(name)
    encoding, arena = compiled_of(game).once(Encoding), Arena(compiled_of(game))
    network = Network.blank(64, len(encoding.position_names), len(encoding.move_names))
    random = np.random.default_rng(1)
    for array in network.arrays().values():
        array[:] = random.normal(0, 0.03, array.shape)
    arena.load(network, 2)
    arena.seat([0] * game.players)
    notes = arena.play_on(0, 1, 12, selfplay.ROW_AND_INPUTS)
    stretches = iter(np.split(notes.pairs, notes.ends))
    rows = iter(notes.rows[notes.rows[:, selfplay.ROW_SEAT] > 0])
    follower, playthrough = Follower(game, 0), playthrough_of(game.start(seed=0))
    for offer in arena.retrace(0):
        if len(expected := follower.inputs()) > 2:
            if (row := next(rows, None)) is None:
                break
            native = [next(stretches) for _ in expected]
            assert named(encoding, native) == expected
            scores, value = network.judge(native)
            noted = row[[selfplay.ROW_CHANCE, selfplay.ROW_VALUE]].view(np.float32)
            chance = chances(scores, 2)[row[selfplay.ROW_CHOSEN]]
            assert noted == pytest.approx([chance, value], abs=1e-4)
        follower.play(playthrough.play(playthrough.move(offer)))
    assert next(rows, None) is None
