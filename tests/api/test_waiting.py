"""Several seats owe a move at once. Nothing may depend on the order in which they make them."""

import pickle
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import playspec
from recalling import Follower, real_inputs
from support import DECK, assert_allows_the_truth, make, names, short_game

# Each draws from a deck of their own, rolls, and moves twice: in the open, and on a shared count.
BUSY = """
zones:
  deck: {per: player, visible: nobody}
  hand: {per: player, visible: owner}
  stock: {visible: nobody}
  table: {visible: everyone}
vars:
  pot: 0
  stake: {per: player, start: 0}
actions:
  lay:
    choose: {card: hand}
    do:
      - move card to table
      - draw 1 from deck to hand
  bet:
    choose: {amount: 1..3}
    do:
      - add amount to stake
      - add amount to pot
      - say: "{player} has staked {stake}."
  snatch:
    choose: {card: table}
    do: move card to hand
setup:
  - move cards to stock
  - shuffle stock
  - deal 8 from stock to deck
  - deal 2 from deck to hand
play:
  - repeat 2 times:
      - as seat(2):
          - each player at once:
              - shuffle deck
              - draw 1 from deck to hand
              - roll 1..6 as die
              - add die to stake
              - repeat 2 times: choose lay, bet
      - offer snatch to [seat(3), seat(1), seat(2)]
score: stake + sum(hand.rank)
"""


@cache
def game_of(name):
    if name == "busy":
        return make(DECK, BUSY, players=3)
    return short_game(name, 4 if name == "hearts" else 3)


def arrive(state, random, limit=40):
    """Play in a random order of arrival. Each seat's choices follow from its own view."""
    for _ in range(limit):
        if state.over:
            return
        seat = random.choice(state.waiting)
        moves = state.moves(seat=seat)
        own = [x for x in state.history if x[0] == seat and str(x[1]) != "pass"]
        choice = Random(f"{seat} {moves} {len(own)}").choice(moves)
        state.play(str(choice), seat=seat)
        yield seat


def told(log):
    """Not the figures of a shared number, which others' additions put right."""
    return [(x["kind"], x.get("name") or x["text"]) for x in log]


def views(state):
    return [state.view(seat) for seat in (None, *state.game.seats)]


@settings(max_examples=10, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(["busy", "hearts", "goofspiel", "allotment"]), st.integers(0, 99))
def test_any_order_of_arrival_gives_the_same_state(name, seed):
    states = [game_of(name).start(seed) for _ in range(2)]
    for order, state in enumerate(states):
        list(arrive(state, Random(order + seed), 999))
    in_turn = game_of(name).start(seed)
    for _, move in states[0].history:
        in_turn.play(str(move))
    assert states[0].over
    assert states[0] == states[1] == in_turn
    assert states[0].history == states[1].history == in_turn.history
    assert views(states[0]) == views(states[1]) == views(in_turn)


@pytest.mark.parametrize("name", ["busy", "hearts"])
def test_every_moment_can_be_sampled_saved_copied_and_taken_back(name, tmp_path):
    state = game_of(name).start(3)
    record, earlier = playspec.Record.create(tmp_path / "game.jsonl", state), [state.copy()]
    logs = {seat: [] for seat in state.game.seats}
    for _ in arrive(state, Random(5), 14):
        record.save(state)
        for twin in (playspec.Record.open(record.path).state(), pickle.loads(pickle.dumps(state))):
            assert (twin, twin.history, twin.waiting) == (state, state.history, state.waiting)
        for seat in state.game.seats:
            assert_allows_the_truth(state, seat)
            sample = state.sample(seat, 1)
            assert sample.view(seat) == state.view(seat)
            assert sample.moves(seat=seat) == state.moves(seat=seat)
            log = state.view(seat).to_dict()["log"]
            assert told(log[: len(logs[seat])]) == logs[seat], "a log only grows"
            logs[seat] = told(log)
        for _ in arrive(sample, Random(1), 12):
            assert_allows_the_truth(sample, seat)
        earlier.append(state.copy())
    for before in reversed(earlier[:-1]):
        state.undo()
        assert (state, state.waiting) == (before, before.waiting)


def test_nothing_that_one_does_shows_to_another_until_all_are_done():
    game = game_of("busy")
    policy = playspec.train(game, games=20, seed=1, workers=1)
    one, other = game.start(1), game.start(1)
    assert one.waiting == [2, 3, 1]
    for state, pick in ((one, 0), (other, -1)):
        for seat in (1, 2, 2, 3):
            state.play(state.moves(seat=seat)[pick if seat != 3 else 0], seat=seat)
    assert one != other
    assert one.waiting == other.waiting == [3, 1]
    assert (one.view(3), one.view(None)) == (other.view(3), other.view(None))
    assert one.view(1) != other.view(1)
    assert one.sample(3, 7) == other.sample(3, 7)
    assert policy.probabilities(one) == policy.probabilities(other)
    for name in ("greedy", "search", "learned", "expert"):
        learns = {"policy": policy} if name in ("learned", "expert") else {}
        bots = [playspec.bot(name, game, 1, playouts=30, **learns) for _ in range(2)]
        assert bots[0].advise(one) == bots[1].advise(other)
        assert bots[0].choose(one, seat=1) in one.moves(seat=1)
    for seat in (1, 3):
        one.play(one.moves(seat=seat)[0], seat=seat)
    assert "Seat 2: lay" in str(one.view(3).to_dict()["log"])


def test_in_training_a_seat_has_the_inputs_that_it_has_at_the_table():
    state, follower = game_of("busy").start(1), Follower(game_of("busy"), 1)
    random = Random(1)
    while not state.over:
        trained, real = follower.inputs()[-1], real_inputs(state)[-1]
        # What the mover has put on the table or in the pot is veiled with that of the others.
        if state.history and state.history[-1][0] == state.to_move:
            shared = ("table", "pot", "magnitude of pot")
            trained, real = (
                {k: v for k, v in x.items() if not k.startswith(shared)} for x in (trained, real)
            )
        assert trained == real
        follower.play(state.play(random.choice(state.moves())))


def test_an_agent_observes_nothing_of_moves_made_at_once():
    observed = []
    for pick in (0, -1):
        env = playspec.aec_env(game_of("busy"))
        env.reset(seed=1)
        while env.agent_selection == "seat_2":
            env.step(env.observe("seat_2")["action_mask"].nonzero()[0][pick])
        observed.append([env.observe(f"seat_{n}")["observation"].tolist() for n in (3, 1, 2)])
    assert observed[0][:2] == observed[1][:2]
    assert observed[0][2] != observed[1][2]


def offering():
    state = game_of("busy").start(1)
    while state.to_move != 3 or "snatch" not in state.choices():
        state.play(state.moves()[0])
    return state, [str(move) for move in state.moves()]


def test_an_offer_goes_to_the_first_in_the_list_who_does_not_pass():
    state, moves = offering()
    assert state.waiting == [3, 1, 2]
    state.play(moves[0], seat=2)
    state.play(moves[1], seat=1)
    assert state.waiting == [3]
    assert "snatch" not in str(state.view(3).to_dict()["log"])
    state.play("pass")
    assert [(seat, str(move)) for seat, move in state.history[-2:]] == [(3, "pass"), (1, moves[1])]
    assert moves[1].split()[1] in names(state.cards("hand", seat=1))
    assert moves[0].split()[1] in names(state.cards("table"))
    assert (str(state.undo()), state.waiting) == ("pass", [3])


def test_a_seat_that_owes_no_move_is_told_so():
    state, _ = offering()
    state.play("pass", seat=2)
    assert state.moves(seat=2) == state.choices(seat=2) == []
    with pytest.raises(playspec.IllegalMove, match="waiting for seats 3 and 1"):
        state.play("pass", seat=2)
    with pytest.raises(playspec.IllegalMove):
        state.play("bet 1", seat=1)
    with pytest.raises(playspec.SettingError, match="no seat 4"):
        state.moves(seat=4)


def test_a_fault_after_the_last_arrival_loses_no_early_move():
    rules = """
    actions: {nod: {about: Nod.}}
    play: [{each player at once: choose nod}, fail because it must]
    """
    state = make(DECK, rules).start(1)
    state.play("nod", seat=2)
    with pytest.raises(playspec.RuleFault, match="it must"):
        state.play("nod")
    assert (state.waiting, len(state.history)) == ([1], 1)


@pytest.mark.parametrize("sentence", ["lay or pass by seat(1)", "lay by seat(1) or pass"])
def test_one_player_decides_for_another_with_their_own_knowledge(sentence):
    rules = f"""
    zones:
      hand: {{per: player, visible: owner}}
      laid: {{per: player, visible: everyone}}
    actions:
      lay: {{choose: {{card: hand}}, do: move card to laid}}
    play:
      - as seat(2): choose {sentence}
    """
    state = make(DECK, rules).start(1, {"hand 2": ["AS", "KS"]})
    assert (state.to_move, list(map(str, state.moves()))) == (1, ["lay #1", "lay #2", "pass"])
    state.play("lay #2")
    assert names(state.cards("laid", seat=2)) == ["KS"]
    assert state.view(2).to_dict()["log"][0]["text"] == "Seat 1, for you: lay card #2"
