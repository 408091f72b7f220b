"""What the keys of a spec become."""

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from playspec.errors import Place
from playspec.spec.composer import read_yaml
from playspec.spec.document import Block, Say


def values(texts):
    return [text.value for text in texts]


def test_the_top_keys(read):
    document = read("""
        name: 1830
        about: >
          Two
          lines.
        players: 4
        teams: [[1, 3], [2, 4]]
        max_moves: 50
        play: stop
        winner: lowest
        """)
    assert (document.name, document.about) == ("1830", "Two lines.")
    assert (document.players, document.teams) == (range(4, 5), ((1, 3), (2, 4)))
    assert (document.max_moves, document.turn, values(document.play)) == (50, None, ["stop"])
    assert (document.winner.body.value, document.score) == ("lowest", None)


@pytest.mark.parametrize(
    ("written", "expression"),
    [
        ("no", "no"),
        ("on", "on"),
        ("010", "10"),
        ("0x1F", "31"),
        ("1_000", "1_000"),
        ("12:30", "12:30"),
        ("2001-01-01", "2001-01-01"),
        ("TRUE", "true"),
        ("", "none"),
        ("~", "none"),
        ("[a, [1, null], max(b, c)]", "[a, [1, none], max(b, c)]"),
        ("9" * 5000, "9" * 5000),
    ],
    ids=lambda text: text[:12],
)
def test_scalars_follow_yaml_1_2(read, written, expression):
    assert read(f"vars:\n  x: {written}").variables["x"].start.value == expression


def test_variables(read):
    found = read("""
        vars:
          on: {one_of: [yes, no], start: no, per: team, about: Whether it is on.}
          Żar: {one_of: suits}
          पत्ता: {type: seat, start: null}
        """).variables
    assert (values(found["on"].one_of), found["on"].per) == (["yes", "no"], "team")
    assert (found["Żar"].one_of.value, found["Żar"].start) == ("suits", None)
    assert (found["पत्ता"].type, found["पत्ता"].start.value) == ("seat", "none")


def test_anchors_aliases_and_merges(read):
    document = read("""
        zones:
          hand: &own {per: player, visible: owner}
          passed: *own
          taken: {<<: *own, visible: nobody}
        steps:
          a: &mix [shuffle deck, reset x]
          b: [*mix, stop]
        """)
    zones = [(zone.per, zone.visible) for zone in document.zones.values()]
    assert zones == [("player", "owner"), ("player", "owner"), ("player", "nobody")]
    assert values(document.steps["b"].body) == ["shuffle deck", "reset x", "stop"]


def test_control_flow(read):
    first, second, third, say = read("""
        setup:
          - if a: stop
            else if b:
              - stop
            else:
              each player: shuffle hand
          - say: "Round {n}: go"
        """).setup
    assert values(block.head for block in (first, second, third)) == ["if a", "else if b", "else"]
    assert isinstance(third.body[0], Block)
    assert values(third.body[0].body) == ["shuffle hand"]
    assert isinstance(say, Say)
    assert say.template.value == "Round {n}: go"


@pytest.mark.parametrize(
    ("written", "expected"),
    [("refill", "do refill"), ("refill(2)", "do refill(2)"), ("end game",) * 2, ("stop",) * 2],
)
def test_when_empty(read, written, expected):
    (text,) = read(f"zones:\n  a: {{visible: top, when_empty: {written}}}").zones["a"].when_empty
    assert text.value == expected
    assert text.place_at(expected.index(written)) == Place("game.yaml", 2, 33)


def test_parameters_know_their_places(read):
    document = read("formulas:\n  gap(a,  b): a - b\nsteps:\n  rest(): []")
    parameters = document.formulas["gap"].parameters
    assert [(text.value, text.place.column) for text in parameters] == [("a", 7), ("b", 11)]
    assert document.steps["rest"].parameters == ()


def test_actions(read):
    actions = read("""
        actions:
          wait:
          bid:
            when: true
            choose:
              amount: 1..5
              mood: {one_of: [bold, shy]}
              turn: {from: [0, 90], means: turn % 180}
            require:
              - amount > 1
              - amount < 5: Too much.
            do: stop
        """).actions
    amount, mood, turn = actions["bid"].arguments
    assert (amount.source.value, values(mood.source)) == ("1..5", ["bold", "shy"])
    assert (turn.source.value, turn.means.value) == ("[0, 90]", "turn % 180")
    plain, reasoned = actions["bid"].requirements
    assert (plain.reason, reasoned.test.value) == (None, "amount < 5")
    assert reasoned.reason.value == "Too much."
    assert (actions["bid"].when.value, actions["wait"].body) == ("true", ())


def test_examples(read):
    (example,) = read("""
        options: {fast: false}
        examples:
          It works:
            options: {fast: yes}
            seed: 7
            given: {hand 1: [Old Mill, 007], penalty 2: 5, trump: none}
            at: score_deal
            play: lay 1
            expect: [a, b]
        """).examples
    assert (example.name.value, example.options, example.seed) == ("It works", {"fast": True}, 7)
    position = {key.value: value for key, value in example.given}
    assert position == {"hand 1": ("Old_Mill", "007"), "penalty 2": 5, "trump": None}
    assert (values(example.play), values(example.expect)) == (["lay 1"], ["a", "b"])


@pytest.mark.parametrize(
    "written",
    [
        "a + Q",
        "a +\n\n     Q",
        ">  # Q in a comment\n  a +\n    b\n  + Q",
        "|-\n  a +\n  Q",
        "'it''s\n  a ''Q'",
        '"\\u00e9 \\"a\\" \\t b\\\n  \\ Q"',
        "&Qs a + Q",
        "&Qs\n  'a + Q'",
        "[a,   'b',\n  [c, d Q]]",
        "😀 Żar + Q",
    ],
)
def test_a_place_inside_a_scalar_is_exact(read, written):
    text = read(f"score: {written}").score.body
    place = text.place_at(text.value.index("Q"))
    assert (place.line, place.column) == (written.count("\n") + 1, place.source.rindex("Q") + 1)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.text("abQ \n'\"\\é:#", min_size=1, max_size=60),
    st.sampled_from([None, "'", '"', "|", ">"]),
    st.booleans(),
)
def test_every_letter_that_pyyaml_writes_is_found_again(value, style, unicode):
    source = yaml.dump({"k": value}, default_style=style, width=12, allow_unicode=unicode)
    text = read_yaml(source, "file")["k"].as_written()
    assert text.value == value.rstrip()
    places = [text.place_at(offset) for offset, char in enumerate(text.value) if char in "abQ"]
    assert [place.source[place.column - 1] for place in places] == [c for c in value if c in "abQ"]
    assert places == sorted(set(places))
