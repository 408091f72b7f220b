"""Secrets of nobody and of a team, cards picked in secret, and what a large table is told."""

import pytest

import playspec
from recalling import real_inputs
from support import make

HUNT = """
cards: {pup: {copies: 3}, boar: {copies: 2}}
zones:
  field: {visible: everyone}
  pile: {visible: nobody}
vars:
  quarry: {per: player, type: card, start: none, visible: owner}
actions:
  aim: {secret: true, choose: {unit: field}, do: set quarry to unit}
  hide: {choose: {unit: field}, do: move unit to pile}
setup: move cards to field
score: (1 if quarry else 0)
"""


def hunt(*after):
    return make(HUNT, f"play: [{{each player: choose aim}}, {', '.join(after)}]")


def played(game, *moves, given=None):
    state = game.start(seed=1, given=given)
    for move in moves:
        state.play(move)
    return state


def shown(state, viewer, name="quarry"):
    return [x["text"] for x in state.view(viewer).to_dict()["variables"] if x["name"] == name]


def log(state, viewer):
    return [x["text"] for x in state.view(viewer).to_dict()["log"]]


def assert_alike(one, other, seat):
    assert one.view(seat) == other.view(seat)
    assert one.view(None) == other.view(None)
    assert all(one.sample(seat, n) == other.sample(seat, n) for n in range(8))
    if one.to_move == seat:
        assert one.moves() == other.moves()
        assert real_inputs(one) == real_inputs(other)


def test_a_card_that_is_picked_in_secret_shows_to_its_owner_alone():
    game = hunt("choose hide")
    one, other = played(game, "aim pup#2"), played(game, "aim boar#4")
    assert_alike(one, other, 2)
    assert shown(one, 1) == ["pup#2", "?"]
    assert log(one, 2)[-1] == "Seat 1: aim a card"
    assert len(one.moves()) == 5
    guesses = {shown(one.sample(2, n), 1)[0] for n in range(60)}
    assert guesses == {"pup#1", "pup#2", "pup#3", "boar#4", "boar#5"}
    assert {shown(one.sample(1, n), 1)[0] for n in range(8)} == {"pup#2"}


def test_samples_keep_the_very_copy_that_was_revealed():
    game = hunt("reveal players.quarry", "choose hide", "choose hide")
    state = played(game, "aim pup#3", "aim pup#2")
    assert log(state, None)[-1] == "Shown: seat 1's quarry is pup#3 and seat 2's quarry is pup#2."
    state.play("hide pup#1")
    for world in (state, *(state.sample(2, n) for n in range(8))):
        assert shown(world, "referee") == shown(world, None) == ["pup#2", "pup#1"]


def test_samples_learn_which_copy_it_was_when_a_rule_moves_it():
    game = hunt("move seat(1).quarry to box", "choose hide")
    state = played(game, "aim pup#2", "aim pup#3")
    assert all(state.sample(2, n).value("quarry", seat=2) for n in range(8))
    for world in (state.sample(2, n) for n in range(8)):
        assert shown(world, "referee") == ["pup", "pup#2"]


def test_a_secret_lets_go_of_a_card_that_is_hidden_and_cannot_take_one():
    state = played(hunt("choose hide", "choose hide"), "aim pup#2", "aim pup#1", "hide pup#2")
    assert state.scores == {1: 0, 2: 1}
    game = hunt("choose hide", "set quarry to top(pile)")
    with pytest.raises(playspec.RuleFault, match="only hold a card in a zone that all see"):
        played(game, "aim pup#2", "aim pup#1", "hide pup#2")
    with pytest.raises(playspec.SettingError, match="only hold a card in a zone that everyone"):
        played(game, given={"pile": ["boar"], "quarry 1": "pile#1"})


def test_a_given_card_stays_a_secret():
    game = make(HUNT, "play: choose hide")
    one, other = (played(game, given={"quarry 2": x}) for x in ("pup#1", "boar#5"))
    assert_alike(one, other, 1)
    assert len({shown(one.sample(1, n), 2)[1] for n in range(20)}) > 2


def test_an_environment_observes_only_the_own_secret_card():
    seen = []
    for pick in (0, -1):
        env = playspec.aec_env(hunt("choose hide"))
        env.reset(seed=1)
        first = env.agent_selection
        while env.agent_selection == first:
            env.step(env.observe(first)["action_mask"].nonzero()[0][pick])
        seen.append([env.observe(agent)["observation"].tolist() for agent in env.agents])
    assert seen[0][0] != seen[1][0]
    assert seen[0][1] == seen[1][1]


SEALED = """
teams: 2
vars:
  jar: {start: 0, visible: nobody}
  plan: {per: team, start: 0, visible: owner}
actions:
  drop: {secret: true, choose: {coins: 0..3}, do: add coins to jar}
  plot: {secret: true, choose: {road: 1..4}, do: set plan to road}
"""


def test_nobody_sees_a_variable_of_nobody_but_a_seat_knows_what_it_put_in():
    game = make(SEALED, "play: [{each player: choose drop}, reveal jar, choose pass]", players=4)
    one, other = played(game, "drop 3", "drop 0"), played(game, "drop 3", "drop 2")
    for seat in (1, 3):
        assert_alike(one, other, seat)
    assert [shown(one, x, "jar") for x in (1, 2, "referee")] == [["?"], ["?"], ["3"]]
    assert {one.sample(1, n).value("jar") for n in range(40)} == {3, 4, 5, 6}
    one.play("drop 1")
    one.play("drop 1")
    assert shown(one, None, "jar") == ["5"]
    assert {one.sample(2, n).value("jar") for n in range(8)} == {5}


def test_a_team_shares_its_secret_and_the_other_team_learns_nothing():
    game = make(SEALED, "play: {each player: choose plot}", players=4)
    one, other = played(game, "plot 2"), played(game, "plot 4")
    assert_alike(one, other, 2)
    assert [shown(one, x, "plan") for x in (3, 4)] == [["2", "?"], ["?", "0"]]
    assert {one.sample(3, n).value("plan", seat=1) for n in range(8)} == {2}
    assert {one.sample(4, n).value("plan", seat=1) for n in range(40)} == {1, 2, 3, 4}


def test_a_secret_action_does_not_name_a_card_that_all_see():
    game = make("""
        cards: {gem: {each: {value: 1..3}, name: "gem{value}"}}
        zones: {row: {visible: everyone}}
        vars: {wish: {per: player, start: 0, visible: owner}}
        actions:
          want: {secret: true, choose: {card: row}, do: set wish to card.value}
        setup: move cards to row
        play: {each player: choose want}
        """)
    one, other = played(game, "want gem1"), played(game, "want gem3")
    assert_alike(one, other, 2)
    assert one.view(1) != other.view(1)
    assert {one.sample(2, n).value("wish", seat=1) for n in range(30)} == {1, 2, 3}


def test_a_seer_who_was_told_the_spies_of_a_large_table_knows_them_in_every_sample():
    game = make("""
        cards: {seer: {copies: 1}, spy: {copies: 4}, clerk: {copies: 7}}
        zones: {pile: {visible: nobody}, role: {per: player, visible: owner}}
        formulas: {spies: players where spy in it.role}
        setup:
          - move cards to pile
          - shuffle pile
          - deal 1 from pile to role
          - tell players where seer in it.role: "The spies are {spies}."
        play: choose pass
        """, players=12)  # fmt: skip
    state = game.start(seed=1)

    def roles(world):
        return [world.cards("role", seat=seat)[0].name for seat in game.seats]

    seer = roles(state).index("seer") + 1
    assert all(roles(state.sample(seer, n)) == roles(state) for n in range(10))


def test_a_sample_has_a_view_after_a_face_down_card_of_an_open_zone_is_shown_secretly():
    rules = """
    cards: {pip: {each: {rank: 1..4}, name: "p{rank}"}}
    zones: {deck: {visible: nobody}, table: {visible: everyone}}
    vars: {stash: {per: player, start: 0, visible: owner}, wear: {per: card, start: 0}}
    actions:
      stow: {secret: true, choose: {card: table}, do: set stash to card.rank}
      point: {choose: {card: cards}, do: add 1 to first(cards).wear}
      show: {do: [flip cards down, reveal cards secretly to players]}
    setup: [move cards to deck, shuffle deck, draw 2 from deck to table]
    play: ["choose point, stow", choose show, choose stow]
    """
    state = make(rules).start(seed=1)
    state.play(state.moves()[0])
    state.play("show")
    for seat in (1, 2):
        assert state.sample(seat, 1).view(seat) == state.view(seat)


def test_an_unclear_word_is_refused_without_the_order_of_hidden_cards():
    rules = """
    cards: {pip: {each: {rank: 1..4}, name: "p{rank}"}}
    zones: {deck: {visible: nobody}, hand: {per: player, visible: nobody}}
    actions: {wait: {do: shuffle box}, pair: {choose: {card: cards, other: box}}}
    setup: [move cards to deck, shuffle deck, deal 1 from deck to hand]
    play: ["choose wait, pair"]
    """
    game = make(rules)
    for seed in range(6):
        with pytest.raises(playspec.IllegalMove, match="could be deck#1, hand1#1 or hand2#1"):
            game.start(seed).play("pair #1 p1")


def test_a_top_card_stays_on_top_when_its_pile_is_shown_in_no_order():
    rules = """
    cards: {pip: {each: {rank: 1..8}, name: "p{rank}"}}
    zones: {deck: {visible: top}}
    actions: {wait: {do: shuffle box}}
    setup: [move cards to deck, shuffle deck]
    play: [reveal cards secretly to players, choose wait]
    """
    state = make(rules).start(seed=1)
    assert {state.sample(2, n).cards("deck")[-1] for n in range(20)} == {state.cards("deck")[-1]}


@pytest.mark.parametrize(
    "body",
    ["reveal card", "move card to pile", "move p1 to pile", "[reveal card, move card to hand]"],
)
def test_no_sample_tells_from_which_place_of_a_hand_a_card_came(body):
    rules = f"""
    cards: {{pip: {{each: {{rank: 1..8}}, name: "p{{rank}}"}}}}
    zones:
      deck: {{visible: nobody}}
      hand: {{per: player, visible: owner}}
      pile: {{visible: top}}
    vars: {{stash: {{per: player, start: 0, visible: owner}}}}
    actions:
      act: {{choose: {{card: hand}}, do: {body}}}
    setup: [move cards to deck, shuffle deck, deal 3 from deck to hand]
    play:
      - choose act
      - if first(hand).rank > 3: reveal stash
      - set stash to first(hand).rank
      - each player from seat(2): choose act
    """
    game, states = make(rules), []
    for hand in (["p1", "p2", "p3"], ["p2", "p3", "p1"], ["p3", "p1", "p2"]):
        states.append(game.start(1, {"hand 1": hand, "hand 2": ["p6", "p7", "p8"]}))
        states[-1].play("act p1")
    assert states[0].view(2) == states[1].view(2) == states[2].view(2)
    for seed in range(8):
        assert len({state.sample(2, seed) for state in states}) == 1
