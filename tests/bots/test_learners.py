"""The bots that play by a policy: `learned`, and `expert`, which also searches."""

from collections import Counter
from dataclasses import replace

import pytest

import playspec
from learners import briefly_trained, nim, nim_policy, play_out
from playspec.api.game import playthrough_of
from playspec.bots.expert import may_bluff
from playspec.learning.policy import model_of
from support import DECK, ZONES, make, random_states, short_game

# The first player sees only that the other holds some card, and wins by naming its colour.
GUESSING = """
vars: {right: false}
setup:
  - move cards to deck
  - shuffle deck
  - deal 1 from deck to hand
actions:
  guess:
    choose: {suit: suits}
    do: set right to (top(seat(2).hand).suit == suit)
play: [choose guess]
score: 1 if right and player == seat(1) else 0
"""
# Three cards are unseen, so one colour is at least twice as likely as the other.
COUNTING = """
vars: {right: false}
setup:
  - move cards to deck
  - shuffle deck
  - draw 49 from deck to table
  - draw 1 from deck to seat(2).hand
actions:
  guess:
    choose: {colour: "[red, black]"}
    do: set right to (top(seat(2).hand).colour == colour)
play: [choose guess]
score: 1 if right and player == seat(1) else 0
"""


def test_learned_picks_moves_by_their_probabilities():
    game = playspec.load("kuhn-poker")
    policy, state = playspec.train(game, games=100), game.start(seed=1)
    bot = playspec.bot("learned", game, 1, policy=policy)
    picked = Counter(bot.choose(state) for _ in range(400))
    for move, chance in policy.probabilities(state).items():
        assert picked[move] / 400 == pytest.approx(chance, abs=0.08)


def test_expert_finds_what_its_policy_has_missed():
    untrained = playspec.train(nim(), games=1)
    for left, move in ((3, "take 3"), (2, "take 2")):
        for seed in range(3):
            expert = playspec.bot("expert", nim(), seed, playouts=300, policy=untrained)
            assert str(expert.choose(nim().start(given={"left": left}))) == move


def test_expert_corrects_a_policy_that_is_sure_and_wrong():
    model = model_of(nim_policy())
    network = model.network.copy()
    network.head_biases[list(model.move_names).index("take n = 1")] += 60
    stubborn, state = (
        playspec.Policy(replace(model, network=network)),
        nim().start(given={"left": 2}),
    )
    assert str(playspec.bot("learned", nim(), 1, policy=stubborn).choose(state)) == "take 1"
    expert = playspec.bot("expert", nim(), 1, playouts=20, policy=stubborn)
    assert str(expert.choose(state)) == "take 2"


def test_expert_deals_each_playout_afresh_from_the_cards_that_are_left():
    game = make(DECK, ZONES, COUNTING)
    expert = playspec.bot("expert", game, 1, playouts=400, policy=playspec.train(game, games=1))
    for seed in range(5):
        state = game.start(seed=seed)
        left = Counter(x["colour"] for x in state.cards("deck") + state.cards("hand", seat=2))
        assert str(expert.choose(state)) == f"guess {left.most_common(1)[0][0]}"


@pytest.mark.parametrize(
    ("deal", "action", "bluffing"),
    [(1, "claim", True), (0, "claim", False), (1, "play", False)],
    ids=["talk about secret cards", "no secrets", "cards played openly"],
)
def test_expert_allows_for_wayward_rivals_only_where_it_could_bluff(deal, action, bluffing):
    rules = f"""
    setup: [move cards to deck, shuffle deck, deal {3 * deal} from deck to hand]
    actions:
      claim: {{choose: {{suit: suits}}}}
      play: {{choose: {{card: hand}}, do: move card to table}}
    play:
      - each player: choose {action}
    score: sum(hand.rank)
    """
    game = make(DECK, ZONES, rules)
    goal = model_of(playspec.train(game, games=1)).goal
    assert may_bluff(playthrough_of(game.start(seed=1)).position, goal) == bluffing


def test_expert_knows_a_won_game_from_a_lost_one():
    expert = playspec.bot("expert", nim(), 1, playouts=100, policy=nim_policy())
    state = nim().start()
    won = expert.advise(state)
    state.play("take 2")
    lost = expert.advise(state)
    assert str(won[0].move) == "take 2"
    assert won[0].chance > 0.8 > 0.2 > lost[0].chance


def test_easy_slips_more_than_normal_and_less_than_a_die():
    def right(name, **settings):
        bot = playspec.bot(name, nim(), 1, **settings)
        return sum(str(bot.choose(nim().start())) == "take 2" for _ in range(100))

    easy = right("expert", level="easy", policy=nim_policy())
    assert right("random") + 20 < easy < right("learned", policy=nim_policy()) - 5


def test_expert_cannot_read_a_hidden_card():
    game = make(DECK, ZONES, GUESSING)
    policy = playspec.train(game, games=200)
    expert = playspec.bot("expert", game, 1, playouts=40, policy=policy)
    assert sum(play_out(game, expert, seed).value("right") for seed in range(40)) < 20


@pytest.mark.parametrize("strategy", ["learned", "expert"])
def test_worlds_that_a_seat_cannot_tell_apart_get_the_same_advice(strategy):
    game = playspec.load("leduc-poker")
    policy, advice = briefly_trained("leduc-poker"), {}
    for seed in range(40):
        for state in random_states(game, seed, limit=2):
            if not state.over:
                bot = playspec.bot(strategy, game, 1, playouts=16, policy=policy)
                seen = repr(state.view(state.to_move).to_dict())
                hidden = state.cards("hand", seat=3 - state.to_move)[0].name
                advice.setdefault(seen, []).append((hidden, bot.advise(state)))
    assert sum(len({hidden for hidden, _ in twins}) > 1 for twins in advice.values()) > 10
    assert all(given == twins[0][1] for twins in advice.values() for _, given in twins)


@pytest.mark.parametrize("name", ["lunte", "scopa"])
def test_expert_repeats_its_moves(name):
    def opening():
        state, expert = (
            game.start(seed=1),
            playspec.bot("expert", game, 1, playouts=4, policy=policy),
        )
        return [state.play(expert.choose(state)) for _ in range(12)]

    game, policy = short_game(name), briefly_trained(name)
    assert opening() == opening()


def test_without_a_policy_they_use_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    playspec.PolicyCache().put(nim(), nim_policy())
    given, cached = (
        playspec.bot("expert", nim(), 1, playouts=9, policy=x) for x in (nim_policy(), None)
    )
    assert cached.advise(nim().start()) == given.advise(nim().start())
    # The same bot goes on to other rules, as at a table whose spec is being edited.
    assert play_out(nim(pile=11), cached).winners


def test_a_game_with_a_board_keeps_search():
    game = short_game("skerries")
    state = game.start(seed=1)
    expert, search = (playspec.bot(x, game, 1, playouts=3) for x in ("expert", "search"))
    assert expert.advise(state) == search.advise(state)
    with pytest.raises(playspec.SettingError, match="card games only"):
        playspec.bot("learned", game)
