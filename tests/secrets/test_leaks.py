"""Rules that give hidden cards away in other ways than by a variable or a sentence."""

import pytest

import playspec
from fixtures.playtests import check, state_folder, write

__all__ = ["check", "state_folder", "write"]

RULES = """
  blind: {per: player, visible: others}
vars: {n: 0}
formulas:
  spies: players where any(it.hand, it.rank == ace)
actions:
  wait:
  rest:
  dare: {when: top(deck) is red}
  take: {choose: {card: sorted(after(player).hand)}}
  name: {choose: {card: cards where it is hearts}}
setup: [move cards to deck, shuffle deck, deal 5 from deck to hand, deal 1 from deck to blind]
# playspec: allow unused, unreached everywhere
play:
  - each player:
      - choose wait
      - {}
      - choose wait
"""


def found(check, line):
    return check(RULES[1:].replace("- {}", f"- {line}"), setup="", players=3, games=30)


@pytest.mark.parametrize(
    "line",
    [
        "reveal top(hand) to spies",
        "each p in spies: reveal p.hand to p",
        "reveal whether it.rank == top(deck).rank of blind",
        "set n to top(blind).rank",
        "as first(spies + seat(1)): set n to number(player)",
        "if top(deck) is red: move hand where it is hearts and it.rank == 2 to hand",
        "if top(hand) is red: move top(deck) to hand\n        else: move bottom(deck) to hand",
        "if top(deck) is red: choose rest",
    ],
)
def test_a_leak_is_named_at_its_line(check, line):
    assert any(code == "leak" and text.lstrip("- ") in line for code, text in found(check, line))


@pytest.mark.parametrize("line", ["choose take", "choose name", "choose dare if possible"])
def test_the_order_of_a_menu_or_its_being_empty_can_give_cards_away(check, line):
    assert "hidden-choice" in dict(found(check, line))


@pytest.mark.parametrize(
    "line",
    [
        "reveal hand to after(player)",
        "reveal hand where it is red",
        "if any(hand, it is red): choose rest\n        else: choose wait",
        "move hand where it is red to deck",
    ],
)
def test_ordinary_rules_raise_no_warning(check, line):
    assert found(check, line) == []


def test_costly_samples_after_the_setup_leave_time_to_find_a_later_leak(tmp_path):
    path = tmp_path / "marks.yaml"
    path.write_text(
        """
playspec: 1
name: Marks
players: 2
cards:
  pip: {each: {rank: 1..6}, name: "p{rank}", copies: 2}
zones:
  deck: {visible: top}
  hand: {per: player, visible: nobody, columns: 2}
vars:
  quarry: {type: card, start: none, per: player, visible: owner}
  fame: {per: card, start: 1, lasting: true}
actions:
  mark: {do: add 1 to top(cards).fame}
  aim: {secret: true, choose: {card: hand}, do: set quarry to card}
setup: [move cards to deck, shuffle deck, deal 2 from deck to hand]
turn: [move first(cards) to bottom of hand, "choose mark, aim", if player == seat(2): end game]
""",
        encoding="utf-8",
    )
    problems = playspec.validate(path, games=10).problems
    assert any(x.code == "leak" and "`fame`" in x.message for x in problems)


def test_a_mark_shows_where_a_card_lay_though_the_same_move_takes_it_away(check):
    rules = """
    vars: {wear: {per: card, start: 0}}
    actions:
      trade:
        choose: {card: table}
        do: [add 1 to first(cards).wear, swap first(cards) with card]
    setup: [move cards to deck, shuffle deck, draw 1 from deck to table]
    play: [choose trade, choose trade]
    """
    assert "leak" in dict(check(rules, setup="", games=10))
