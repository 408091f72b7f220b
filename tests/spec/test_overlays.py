import pytest

from playspec.spec.document import Scope

BASE = """\
playspec: 1
name: Base
players: 2..4
options:
  size: {default: 5, range: 1..9, about: Cards in hand.}
cards:
  gem: [{name: ruby, value: 1}, {name: opal, value: 2}]
  standard: {}
zones:
  deck: {visible: nobody}
  hand: {per: player, visible: owner}
formulas:
  worth(card): card.value
actions:
  lay:
    when: any(hand)
    choose: {card: hand, face: 1..2}
    do: do lay
steps:
  tidy(zone): do tidy
turn: do turn
score: 1
estimate: 2
always: a
examples:
  One: {expect: a}
"""


@pytest.fixture(autouse=True)
def base(write):
    write("base.yaml", BASE)


def outline(statements):
    return [outline(part.body) if isinstance(part, Scope) else part.value for part in statements]


def test_entries_are_added_replaced_and_removed(read):
    document = read("""
        extends: base
        options: {size: 7}
        zones:
          deck: {visible: top}
          pot: {visible: everyone}
          hand:
        estimate:
        always: b
        """)
    assert (document.name, document.players) == ("Base", range(2, 5))
    option = document.options["size"]
    assert (option.default, option.range, option.about) == (7, (1, 9), "Cards in hand.")
    zones = [(name, zone.visible) for name, zone in document.zones.items()]
    assert zones == [("deck", "top"), ("pot", "everyone")]
    assert [test.value for test in document.always] == ["a", "b"]
    assert (document.estimate, document.examples) == (None, ())


def test_a_list_of_cards_changes_them_by_name_and_other_forms_replace_the_kind(read):
    document = read("extends: base\ncards: {gem: [jade, {name: Ruby, value: 9}], standard: }")
    cards = [(card.name.value, card.properties.get("value")) for card in document.cards]
    assert (cards, document.ranks) == ([("Ruby", 9), ("opal", 2), ("jade", None)], {})
    document = read("extends: base\ncards: {gem: {list: [jade]}, standard: {ranks: A}}")
    assert [card.name.value for card in document.cards] == ["jade", "AC", "AD", "AH", "AS"]


def test_a_card_that_is_added_to_a_kind_takes_its_defaults(write, read):
    write("ores.yaml", "playspec: 1\nextends: base\ncards: {ore: {weight: 3, list: [tin]}}")
    write("more.yaml", "playspec: 1\nextends: ores\ncards: {ore: [{name: gold, weight: 9}]}")
    document = read("extends: more\ncards: {ore: [lead]}")
    weights = {x.name.value: x.properties["weight"] for x in document.cards if x.kind == "ore"}
    assert weights == {"tin": 3, "gold": 9, "lead": 3}


def test_an_action_with_do_is_replaced_and_one_without_is_changed(read):
    lay = read("extends: base\nactions: {lay: {do: stop}}").actions["lay"]
    assert (lay.when, lay.arguments, outline(lay.body)) == (None, (), ["stop"])
    lay = read("extends: base\nactions: {lay: {choose: {card: deck}}}").actions["lay"]
    assert [argument.source.value for argument in lay.arguments] == ["deck", "1..2"]
    assert (lay.when.value, outline(lay.body)) == ("any(hand)", ["do lay"])
    lay = read("extends: base\nactions: {lay: {when: , choose: {face: }}}").actions["lay"]
    assert (lay.when, len(lay.arguments)) == (None, 1)


def test_wrapping(read):
    document = read("""
        extends: base
        actions:
          lay: {before: do first, after: do last}
        steps:
          tidy: {after: do last}
        setup: {after: do last}
        turn: {before: do first}
        """)
    assert outline(document.actions["lay"].body) == [["do first"], ["do lay"], ["do last"]]
    assert outline(document.steps["tidy"].body) == [["do tidy"], ["do last"]]
    assert document.steps["tidy"].parameters[0].value == "zone"
    assert outline(document.setup) == [["do last"]]
    assert outline(document.turn) == [["do first"], ["do turn"]]


def test_play_replaces_turn(read):
    document = read("extends: base\nplay: stop")
    assert (document.turn, outline(document.play)) == (None, ["stop"])


def test_a_base_that_is_reached_twice_applies_once(write, read, folder):
    write("a.yaml", "playspec: 1\nextends: base\nturn: {after: do a}\nscore: base + 10")
    write(
        "more/b.yaml",
        f"playspec: 1\nextends: ../../{folder.name}/base.yaml\n"
        "turn: {after: do b}\nscore: base * 2",
    )
    document = read("extends: [a, more/b.yaml]\nformulas:\n  worth(c): base + 1")
    assert outline(document.turn) == [["do turn"], ["do a"], ["do b"]]
    score = document.score
    bodies = [formula.body.value for formula in (score, score.base, score.base.base)]
    assert (bodies, score.base.base.base) == (["base * 2", "base + 10", "1"], None)
    assert document.formulas["worth"].base.body.value == "card.value"
    assert len(document.always) == 1


def test_an_overlay_named_after_a_bundled_game_extends_that_game(read):
    document = read("extends: lunte\noptions: {bombs: 3}", name="lunte.yaml")
    assert (document.name, document.options["bombs"].default) == ("Lunte", 3)
    assert read("extends: lunte").options["bombs"].default == 3


def test_sections_merge_deeply_and_are_checked_as_a_whole(write, read, problem):
    field = "{size: [900, 300], friction: 5, areas: {near: [{x: 0..9}], far: [{x: 10..19}]}}"
    write("table.yaml", f"{BASE}field: {field}")
    section = read("extends: table\nfield:\n  friction: 7\n  areas: {far: }").sections["field"]
    assert section.value == {"size": [900, 300], "friction": 7, "areas": {"near": [{"x": "0..9"}]}}
    assert str(section.place("friction")) == "game.yaml:3:13"
    assert section.place("size").file == "table.yaml"
    found = problem("extends: table\nfield:\n  bonuce: 7")
    assert found.startswith("game.yaml:3:3: `field` takes no key `bonuce`; did you mean `bounce`?")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("extends: game", "1:10: a spec cannot extend itself: game.yaml extends game.yaml"),
        ("extends: lunet", "1:10: there is no spec `lunet` to extend; did you mean `lunte`?"),
        ("extends: base\nzones: {dekc: }", "no zone `dekc` to remove; did you mean `deck`?"),
        ("extends: base\nactions: {lya: {after: stop}}", "2:11: there is no action `lya` to wrap"),
        ("extends: base\nplay: {after: stop}", "2:1: there is no key `play` to wrap"),
        ("extends: base\nturn: {after: stop, say: Hi}", "2:21: `say` cannot stand beside"),
        ("extends: base\nsteps:\n  tidy(z): {after: stop}", "Write `tidy(zone)`"),
        ("extends: base\noptions: {size: 10}", "2:17: the option `size` takes a whole number from"),
        ("extends: base\ncards: {stone: [ruby]}", "the card at base.yaml:7:16 is called `ruby`"),
        ("steps: {tidy: {before: stop}}", "1:9: there is no step `tidy` to wrap"),
    ],
)
def test_faulty_overlays(problem, text, expected):
    assert expected in problem(text)


def test_a_circle_of_files(write, problem):
    write("other.yaml", "playspec: 1\nextends: game")
    assert "game.yaml extends other.yaml extends game.yaml" in problem("extends: other")


def test_the_problems_of_all_files_come_together(write, problems):
    write("rules/other.yaml", "playspec: 1\nzone: {}")
    found = problems("extends: rules/other\nvar: {}")
    assert [str(problem.place) for problem in found] == ["game.yaml:2:1", "rules/other.yaml:2:1"]
