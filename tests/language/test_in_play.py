"""The rules of cards in play: triggers, replacements and changed formulas."""

import pytest

import playspec
from fixtures.in_play import TABLE, after, refusal, table, told
from support import make, names, spec_text


def noting(moment):
    return "".join(
        f"\n- {{name: c{n}, in_play: {{{moment} hit: do note({n})}}}}" for n in range(1, 7)
    )


SPREAD = {"field 1": ["c2", "c1"], "field 2": ["c3", "c4"], "field 3": ["c5"], "middle": ["c6"]}


@pytest.mark.parametrize("moment", ["before", "after"])
def test_cards_act_from_the_active_seat_on_and_from_the_bottom_up(moment):
    game = table(noting(moment), players=3)
    assert after(game, SPREAD, "strike").value("trace") == 216345
    assert after(game, SPREAD, "pass", "strike").value("trace") == 346521


def test_cards_act_the_other_way_round_when_play_does():
    game = table(noting("after"), "\nsetup: reverse order", players=3)
    assert after(game, SPREAD, "strike").value("trace") == 216534


def test_a_card_out_of_play_does_nothing():
    game = table(noting("after"))
    assert after(game, {"hand 1": ["c1"], "grave": ["c2"]}, "strike").value("trace") == 0


def test_a_rule_is_for_the_owner_of_its_zone_and_knows_who_acts():
    game = table("""
        - name: leech
          copies: 2
          in_play:
            after hit(amount): add 10 * amount + 100 * number(actor) to life
        """)
    state = after(game, {"field 2": ["leech"]}, "strike")
    assert [state.value("life", seat=seat) for seat in (1, 2)] == [2, 120]
    state = after(game, {"middle": ["leech"]}, "pass", "strike")
    assert [state.value("life", seat=seat) for seat in (1, 2)] == [0, 222]


def test_before_looks_as_the_event_begins_and_after_as_it_ends():
    game = table("""
        - {name: early, in_play: {before play: do note(1), after play: do note(2)}}
        - {name: doomed, in_play: {before bury: do note(3), after bury: do note(4)}}
        - {name: spade, effect: do bury(top(others.field))}
        """)
    assert after(game, {"hand 1": ["early"]}, "play early").value("trace") == 2
    assert (
        after(game, {"hand 1": ["spade"], "field 2": ["doomed"]}, "play spade").value("trace") == 3
    )


@pytest.mark.parametrize("moment", ["before", "after", "instead of"])
def test_a_card_that_has_left_by_its_turn_is_skipped(moment):
    onward = ", do base" * (moment == "instead of")
    game = table(f"""
        - {{name: first, in_play: {{{moment} hit: [move second to grave{onward}]}}}}
        - {{name: second, in_play: {{{moment} hit: do note(1)}}}}
        """)
    state = after(game, {"field 1": ["first", "second"]}, "strike")
    assert (state.value("trace"), state.value("life", seat=1)) == (0, 2)


REPLACERS = """
    - {name: doubler, copies: 50, in_play: {instead of hit(n): do base(n * 2 if n < 99 else n)}}
    - {name: adder, in_play: {instead of hit(n): do base(n + 1)}}
    - name: wall
      in_play:
        instead of hit:
          - if actor != player: do base
    - {name: echo, in_play: {instead of strike: [do base, do base]}}
    """


@pytest.mark.parametrize(
    ("given", "life"),
    [
        ({"field 1": ["doubler"], "field 2": ["adder"]}, 5),
        ({"field 2": ["adder", "doubler"]}, 6),
        ({"field 1": ["wall"], "field 2": ["adder"]}, 0),
        ({"field 2": ["wall", "echo", "adder"]}, 6),
        ({"field 2": ["doubler"] * 50}, 128),
    ],
)
def test_base_goes_on_to_the_next_replacement_and_then_to_the_first_player(given, life):
    state = after(table(REPLACERS), given, "strike")
    assert [state.value("life", seat=seat) for seat in (1, 2)] == [life, 0]


def test_the_log_names_a_card_only_when_its_rule_does_something():
    game = table(
        """
        - name: picky
          in_play:
            after hit(amount):
              - if life > 2: do note(1)
        - {name: cap, in_play: {instead of hit(n): "do base(min(n, 2))"}}
        """
        + REPLACERS.replace("\n    ", "\n        ")
    )
    assert told(after(game, {"field 2": ["picky", "cap", "wall"]}, "strike")) == []
    assert told(after(game, {"field 1": ["wall"]}, "strike"), 2) == [
        "Seat 1's wall acts instead of hit."
    ]
    assert told(after(game, {"middle": ["adder"], "field 1": ["picky"]}, "strike")) == [
        "adder acts instead of hit.",
        "Seat 1's picky acts after hit.",
    ]


def test_rules_on_the_turn():
    game = table("""
        - {name: dawn, in_play: {before turn: do note(1), after turn: [do note(2), end turn]}}
        - name: sleep
          in_play:
            instead of turn:
              - if active != player: do base
        """)
    assert after(game, {"field 1": ["dawn"]}, "strike", "leave").value("trace") == 12121
    state = after(game, {"field 2": ["sleep", "dawn"]}, "strike")
    assert (state.to_move, state.value("trace")) == (1, 12121)


def test_a_rule_after_the_turn_can_ask_when_an_action_has_ended_the_turn():
    game = make("""
    cards: {bell: {in_play: {after turn: choose ring by active}}}
    zones: {table: {visible: everyone, in_play: true}}
    vars: {rung: 0}
    actions: {leave: {do: end turn}, ring: {do: add 1 to rung}}
    setup: move cards to table
    turn: choose leave
    """)
    state = game.start(seed=1)
    for _ in range(100):
        state.play("leave")
        state.play("ring")
    assert (state.value("rung"), state.to_move) == (100, 1)


def test_each_card_changes_what_the_cards_before_it_made_of_a_formula():
    game = table("""
        - {name: plus, in_play: {worth(x): base + (3 if x in field else 0)}}
        - {name: twice, in_play: {worth: base * 2}}
        - {name: mimic, value: 7, in_play: {worth(x): base(card)}}
        - {name: meter, effect: set trace to card.worth}
        """)
    cases = [([], 1), (["plus", "twice"], 8), (["twice", "plus"], 5), (["twice", "mimic"], 14)]
    for cards, worth in cases:
        state = after(game, {"hand 1": ["meter"], "field 1": cards}, "play meter")
        assert state.value("trace") == worth
    assert after(game, {"hand 1": ["meter"], "field 2": ["plus"]}, "play meter").value("trace") == 1


def test_a_card_may_change_the_score():
    cards = "\n- {name: crown, in_play: {score: base + 5 * (actor == player)}}"
    assert after(table(cards, "\nscore: life"), {"field 2": ["crown"]}).scores == {1: 0, 2: 5}


def test_a_changed_formula_may_use_itself_and_give_more_symbols():
    game = make("""
        cards:
          lens: {in_play: {colour: blue, "total(n)": base + 1}}
        zones:
          field: {visible: everyone, in_play: true}
        vars:
          seen: {one_of: [red, green], start: red}
          other: {one_of: [blue], start: blue}
        formulas:
          colour: red
          total(n): 0 if n == 0 else n + total(n - 1)
        play: []
        score: total(3) + (100 if colour == blue else 0)
        """)
    assert game.start(given={"field": ["lens"]}).scores[1] == 110
    assert game.start().scores[1] == 6


ENDLESS = """
    - {name: bystander, in_play: {before hit: set trace to 1}}
    - {name: spark, in_play: {after strike: do bury(first(cards))}}
    - {name: ping, in_play: {after bury: do hit(0)}}
    - {name: pong, in_play: {after hit: do bury(first(cards))}}
    """
ALL_OF_THEM = {"field 1": ["bystander", "spark", "ping", "pong"]}


@pytest.mark.parametrize("waits", [False, True])
def test_an_endless_chain_names_its_cards(waits):
    asker = "- {name: asker, in_play: {before bury: choose leave}}\n" * waits
    with pytest.raises(playspec.RuleFault) as caught:
        after(table(ENDLESS + asker), ALL_OF_THEM, "strike")
    message = str(caught.value).splitlines()[0]
    assert message.endswith(("its cards are: ping, pong", "its cards are: pong, ping"))


@pytest.mark.parametrize("backend", ["native", "interpreter"])
def test_a_batch_names_the_cards_of_an_endless_chain(backend):
    game = table(ENDLESS, "\nsetup: move box to middle")
    with pytest.raises(playspec.RuleFault, match=r"are: p[io]ng, p[io]ng\n"):
        playspec.simulate(game, games=5, bots="random", backend=backend, seed=1, workers=1)


def test_a_formula_that_never_settles_is_a_fault_at_its_rule():
    game = table("""
        - {name: loop, copies: 30, in_play: {worth(x): base + worth(x)}}
        - {name: meter, effect: set trace to card.worth}
        """)
    with pytest.raises(playspec.RuleFault, match="calls itself"):
        after(game, {"hand 1": ["meter"], "field 2": ["loop"] * 30}, "play meter")


def test_over_a_hundred_different_rules_each_find_their_own():
    game = table(
        "".join(
            f"\n- {{name: c{n}, playable: life < {n}, effect: set trace to card.worth,"
            f" in_play: {{after hit: add {n} to trace, worth: base + {n}}}}}"
            for n in range(1, 111)
        )
    )
    for n in (1, 3, 54, 55, 56, 110):
        assert after(game, {"field 2": [f"c{n}"]}, "strike").value("trace") == n
        assert after(game, {"hand 1": [f"c{n}"]}, f"play c{n}").value("trace") == n + 1
        state = after(game, {"hand 1": [f"c{n}"]}, "strike", "pass")
        assert ("play" in state.choices()) == (n > 2)


def test_playable_is_a_test_of_the_game_and_true_where_there_is_none():
    game = table(
        "\n- {name: rare, playable: life > 0 and card in hand}\n- {name: dud, playable: false}"
    )
    hand = {"hand 1": ["blank", "rare", "dud"]}
    assert names(after(game, hand).choices("play")) == ["blank"]
    assert names(after(game, hand, "strike", "pass").choices("play")) == ["blank", "rare"]


def test_plain_properties_of_these_names_keep_their_meaning():
    game = table("\n- {name: fine, playable: true, in_play: 3}")
    assert names(after(game, {"hand 1": ["blank", "fine"]}).choices("play")) == ["fine"]
    assert game.to_dict()["cards"]["fine"]["properties"]["in_play"] == 3


@pytest.mark.parametrize(
    ("rule", "message", "hint"),
    [
        ("after hurt: stop", "no step or action `hurt`", "under `steps`"),
        ("after burry: stop", "did you mean `bury`?", ""),
        ("after worth: stop", "no step or action `worth`", "leave out `after`"),
        ("hit(n): do note(1)", "no formula `hit`", "`after hit`"),
        ("when hit(n): do note(1)", "does not say when", "`instead of hit(n)`"),
        ("'after hit(a, b)': stop", "`hit` has 1 argument, not 2", "`after hit(amount)`"),
        ("after play(card): stop", "`card` is the card that has the rule", "another name"),
        ("after hit: do base", "belongs in a card's `instead of`", ""),
        ("instead of hit: 'do base(1, 2)'", "`base` takes 1 argument, not 2", ""),
        ("instead of hit(n): do base(card)", "this is a card, but a number", ""),
        ("after hit: ", "nothing stands under", ""),
        ("after bury: add 1 to lief", "did you mean `life`?", ""),
        ("worth(x): lief + base", "did you mean `life`?", ""),
    ],
)
def test_a_faulty_rule_is_an_error_at_its_line(rule, message, hint):
    problem = refusal(f"\n- name: odd\n  in_play: {{{rule}}}")
    assert message in problem.message and hint in problem.hint
    assert problem.place.line == 10


def test_cards_act_only_where_everybody_sees_them():
    cards = "\ncards:\n  imp: {value: 1, effect: [], in_play: {after hit: do note(1)}}"
    with pytest.raises(playspec.SpecError, match="`hand` is `in_play`, but `visible: owner`"):
        make(cards, TABLE.replace("owner}", "owner, in_play: true}"))
    with pytest.raises(playspec.SpecError, match="no zone is `in_play`"):
        make(cards, TABLE.replace(", in_play: true", ""))


def test_a_card_that_lies_face_down_does_nothing():
    game = table(noting("after") + "\n- {name: veil, effect: flip first(field) down}")
    state = after(game, {"hand 1": ["veil"], "field 1": ["c1", "c2"]}, "play veil", "strike")
    assert state.value("trace") == 2


def test_rules_come_from_a_table_and_an_overlay_changes_one_of_them(tmp_path):
    (tmp_path / "cards.csv").write_text(
        "name,value,playable,effect,in_play\n"
        "dud,1,FALSE,,\n"
        "dart,1,any(field),pick target from field: do bury(target); do note(5),\n"
        'imp,1,,,"after hit(n): do note(1); if n > 1: do note(2); do note(3)\n'
        'before hit: do note(4)\nworth(x): base + 1"\n'
    )
    (tmp_path / "base.yaml").write_text(spec_text("\ncards:\n  thing: {from: cards.csv}", TABLE))
    (tmp_path / "more.yaml").write_text(
        "playspec: 1\nextends: base.yaml\ncards:\n  thing:\n"
        "    change: {imp: {in_play: {before hit: do note(9)}}}"
    )
    game, given = (
        playspec.load(tmp_path / "base.yaml"),
        {"hand 1": ["dud", "dart"], "field 1": ["imp"]},
    )
    assert names(after(game, given).choices("play")) == ["dart"]
    assert after(game, given, "strike").value("trace") == 4123
    assert after(game, given, "play dart", "target imp").value("trace") == 5
    assert after(playspec.load(tmp_path / "more.yaml"), given, "strike").value("trace") == 9123


def test_a_rules_sheet_words_the_rules():
    sheet = " ".join(playspec.explain(table(REPLACERS + "- {name: x, playable: life > 0}")).split())
    assert 'While in play, instead of "hit" with the n:' in sheet
    assert "Go on as usual" in sheet and "Playable only if" in sheet
