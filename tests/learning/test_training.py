"""`train` learns games of every shape, repeats exactly, and says what went wrong."""

import math
from dataclasses import replace

import pytest

import playspec
from learners import FAULTY, LUCK, NIM, briefly_trained, nim, nim_policy
from playspec.api.game import compiled_of
from playspec.learning import recipes
from playspec.learning.policy import model_of
from playspec.learning.training import train_for_decisions
from support import DECK, ZONES, make, short_game

GIVING = """
vars: {given: {per: player, start: 0}}
actions:
  give: {choose: {n: "%s"}, do: add n to given}
play:
  - each player: choose give
"""
PICKING = """
cards:
  gem:
    - {name: coal, worth: -2}
    - {name: ash, worth: -1}
    - {name: jade, worth: 1}
    - {name: ruby, worth: 2}
zones:
  heap: {visible: everyone}
  bag: {visible: everyone}
setup: [move cards to heap, shuffle heap]
actions:
  grab: {choose: {some: "1..3 of heap"}, do: move some to bag}
play: [choose grab]
score: sum(bag.worth)
"""
# What one gains, the other loses.
HIGH_CARD = """
vars: {points: {per: player, start: 0}}
setup: [move cards to deck, shuffle deck, deal 4 from deck to hand]
actions:
  play: {choose: {card: hand}, do: move card to %s}
  bet: {choose: {n: "1..3"}, do: [add n to points, subtract n from seat(1).points]}
play:
  - each player: choose %s
  - add top(deck).rank to seat(1).points
  - subtract top(deck).rank from seat(2).points
score: points
"""


def best_move(policy, state):
    chances = policy.probabilities(state)
    assert math.isclose(sum(chances.values()), 1, abs_tol=1e-5)
    return str(max(chances, key=chances.get))


@pytest.mark.parametrize(("taken", "move"), [("", "take 2"), ("2 1", "take 3"), ("2 3", "take 1")])
def test_it_finds_the_winning_moves(taken, move):
    state = nim().start()
    for number in taken.split():
        state.play(f"take {number}")
    assert best_move(nim_policy(), state) == move


def test_the_curve_tells_how_it_went():
    policy = nim_policy()
    games = [point.games for point in policy.curve]
    assert games == sorted(games)
    assert games[-1] == policy.games == 16_000
    assert policy.learned
    assert policy.curve[-1].wins > 0.85 > 0.6 > policy.curve[-1].random_wins


def test_games_and_a_seed_repeat_exactly():
    game = playspec.load("leduc-poker")
    one, again, other = (playspec.train(game, games=200, seed=seed) for seed in (1, 1, 2))
    state = game.start(seed=1)
    assert one.probabilities(state) == again.probabilities(state) != other.probabilities(state)


@pytest.mark.parametrize(
    ("options", "ending", "players", "best"),
    [
        ("[0, 1, 2]", "score: given", 1, {"give 2"}),
        ("[0, 1, 2]", "score: given\nwinner: lowest", 3, {"give 0"}),
        ("[0, 1, 2]", "score: sum(players.given)\nwinner: score == 6", 3, {"give 2"}),
        ("[0, 1, 2]", "teams: 2\nscore: given + partner.given", 4, {"give 2"}),
        ("1..1000", "score: given", 2, {f"give {n}" for n in range(850, 1001)}),
    ],
    ids=["solo", "low is good", "together", "teams", "a range"],
)
def test_it_serves_games_of_each_shape(options, ending, players, best):
    game = make(GIVING % options, ending, players=players)
    policy = playspec.train(game, games=1500)
    assert policy.learned
    assert best_move(policy, game.start(seed=1)) in best


@pytest.mark.parametrize(
    ("zone", "action", "stakes"),
    [("table", "play", False), ("deck", "play", True), ("table", "bet", True)],
    ids=["open cards", "cards face down", "bets"],
)
def test_a_fixed_sum_of_points_is_a_stake_unless_cards_are_played_openly(zone, action, stakes):
    policy = playspec.train(make(DECK, ZONES, HIGH_CARD % (zone, action)), games=1)
    assert model_of(policy).goal.stakes == stakes


def test_it_learns_which_set_to_pick():
    game = make(PICKING, players=1)
    policy = playspec.train(game, games=4000)
    # The best set is worth 3, and a random one 0.
    assert policy.curve[-1].standing > 2.2


def test_a_move_does_not_die_out_while_every_game_is_drawn():
    game = make(GIVING % "[0, 1]", "score: -given")
    policy = playspec.train(game, games=1_500)
    chances = {str(move): x for move, x in policy.probabilities(game.start()).items()}
    assert 1e-9 < chances["give 1"] < 0.01


def test_a_solo_game_that_is_stuck_is_given_up_long_before_its_move_limit():
    rules = """
    max_moves: 1000
    cards: {pebble: {copies: 1}}
    vars: {height: 0}
    actions: {climb: {do: "set height to min(height + 1, 3)"}, rest: }
    turn: choose climb, rest
    score: height
    estimate: height
    """
    policy = train_for_decisions(compiled_of(make(rules, players=1)), 5_000, None, None)
    assert policy.games >= 40


@pytest.mark.parametrize("offered", [(0.01, 3.0), (3.0, 0.01)])
def test_a_solo_policy_keeps_the_sharpness_that_plays_best(offered, monkeypatch, tmp_path):
    recipe = replace(recipes.recipe_for(model_of(nim_policy()).goal), sharpnesses=offered)
    monkeypatch.setattr(recipes, "_ALONE", recipe)
    game = make(GIVING % "[0, 1, 2]", "score: given", players=1)
    playspec.train(game, games=1500).save(tmp_path / "solo.policy")
    assert model_of(playspec.Policy.open(tmp_path / "solo.policy")).sharpness == 3


def test_it_serves_a_match_of_many_deals():
    game = playspec.load("blackjack", 1, {"deals": 5, "bets": [10]})
    policy = playspec.train(game, games=1500)
    assert policy.learned
    assert policy.curve[-1].standing > policy.curve[-1].random_standing + 5


def test_it_goes_on_from_a_policy_after_a_tweak():
    tweaked = make(NIM, "score: 1 if taker == player else 0")
    warm = playspec.train(tweaked, games=40, start=nim_policy())
    assert best_move(warm, tweaked.start()) == "take 2"
    assert warm.curve[-1].wins > playspec.train(tweaked, games=40).curve[-1].wins + 0.1
    assert playspec.train(nim(), games=40, start=nim_policy()).games == 16_040


def test_it_does_not_go_on_from_another_game():
    with pytest.raises(playspec.PolicyError, match="too little in common"):
        playspec.train(nim(), games=40, start=briefly_trained("lunte"))


def test_several_workers_and_a_clock():
    seen = []
    policy = playspec.train(nim(), seconds=0.3, workers=3, progress=seen.append)
    assert 0 <= seen[0].games < policy.games


def test_it_knows_when_it_has_learned_nothing():
    assert not playspec.train(make(LUCK), games=200).learned


def test_a_failing_rule_comes_with_its_line_and_a_game_that_shows_it():
    game = make(FAULTY)
    with pytest.raises(playspec.RuleFault) as caught:
        playspec.train(game, games=500)
    fault = caught.value
    assert "6 / (3 - threes)" in fault.problems[0].place.source
    state = game.start(seed=fault.seed)
    with pytest.raises(playspec.RuleFault):
        for move in fault.moves:
            state.play(move)


@pytest.mark.parametrize(
    "setting",
    [
        {"seconds": 0},
        {"seconds": math.nan},
        {"games": 1.5},
        {"games": 0},
        {"workers": 0},
        {"seed": "1"},
        {"start": "nim.policy"},
    ],
)
def test_wrong_settings_are_refused(setting):
    with pytest.raises(playspec.SettingError):
        playspec.train(nim(), **setting)


def test_a_game_with_a_board_is_refused():
    with pytest.raises(playspec.SettingError, match="card games only"):
        playspec.train(short_game("skerries"), games=1)
