"""No bot goes round the same positions for ever."""

from collections import Counter

import pytest

import playspec
from learners import nim, nim_policy, play_out
from support import make

# Pacing always looks better than leaving, which alone ends the game.
PACING = """
vars: {side: 0, left: false}
actions:
  pace: {do: set side to 1 - side}
  leave: {do: [set left to true, end game]}
turn: choose pace, leave
score: -5 if left else 0
estimate: -5 if left else 0
"""
# The same with a card, and a count of moves that makes every position new.
SHUTTLING = """
cards: {pebble: {copies: 1}}
zones: {here: {visible: everyone}, there: {visible: everyone}}
vars: {made: 0, left: false}
setup: [move cards to here]
actions:
  pace: {do: [add 1 to made, {if any(here): move here to there}, {else: move there to here}]}
  leave: {do: [set left to true, end game]}
turn: choose pace, leave
score: -5 if left else 0
estimate: -5 if left else 0
"""


def each_bot(game, games):
    policy = playspec.train(game, games=games)
    yield playspec.bot("greedy", game, 1)
    yield playspec.bot("search", game, 1, playouts=2)
    yield playspec.bot("learned", game, 1, policy=policy)
    yield playspec.bot("expert", game, 1, playouts=2, policy=policy)


def test_a_bot_leaves_a_circle_though_that_looks_worse():
    game = make(PACING, players=1)
    for bot in each_bot(game, 40):
        assert len(play_out(game, bot).history) <= 5


def test_a_count_of_moves_does_not_hide_that_the_cards_are_back():
    game = make(SHUTTLING, players=1)
    assert len(play_out(game, playspec.bot("greedy", game, 1)).history) == 5


def test_a_move_that_leaves_the_cards_alone_may_go_on_while_a_count_rises():
    rules = """
    vars: {made: 0}
    actions: {work: {do: add 1 to made}, rest: }
    play:
      - repeat 9 times: choose work, rest
    score: made
    """
    game = make(rules, players=1)
    assert play_out(game, playspec.bot("greedy", game, 1)).scores[1] == 9


def test_no_bot_shuttles_cards_at_klondike():
    game = playspec.load("klondike", 1, {"passes": 1000})
    for bot in each_bot(game, 1):
        state, made = game.start(seed=2), Counter()
        while not state.over and len(state.history) < 40:
            table = repr(state.view(1).to_dict(since=10**9)["zones"])
            made[table, str(state.play(bot.choose(state)))] += 1
        assert max(made.values()) <= 2


@pytest.mark.parametrize("strategy", ["search", "expert"])
def test_a_move_taken_back_or_a_new_game_is_no_repetition(strategy):
    policy = nim_policy() if strategy == "expert" else None
    bot = playspec.bot(
        strategy, nim(), 1, playouts=300 if strategy == "search" else 20, policy=policy
    )
    state = nim().start(given={"left": 6}) if strategy == "search" else nim().start()
    for _ in range(7):
        assert str(state.play(bot.choose(state))) == "take 2"
        state.undo()
