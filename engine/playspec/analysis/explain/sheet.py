"""What a rules sheet holds, in the order in which a player needs it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from playspec.analysis.explain.layout import Heading, Item, Part, Table
from playspec.analysis.explain.phrases import Phrases, spoken
from playspec.analysis.explain.steps import instructions, sentence_case
from playspec.language.parser import parse_expression
from playspec.language.rules import Family, Rules
from playspec.runtime.game import Game
from playspec.runtime.naming import in_words
from playspec.spec import document as d

_VISIBLE = {
    "everyone": "face up",
    "owner": "seen only by its owner",
    "others": "seen by all but its owner",
    "nobody": "face down",
    "top": "only the top card shows",
}


def sheet(game: Game) -> list[Part]:
    rules, document = game._engine.rules, game._document
    words = Phrases(rules)
    flow = ("A turn", document.turn) if document.turn is not None else ("Play", document.play)
    actions = [x for name, x in document.actions.items() if _is_used(rules, name)]
    sections: dict[str, Sequence[Part]] = {
        "The table": [[_zone(words, x) for x in rules.families.values() if x.name != "box"]],
        "Setting up": [instructions(words, document.setup)],
        flow[0]: [instructions(words, flow[1] or ())],
        "Moves": [[_action(words, action) for action in actions]],
        "Winning": [_winning(words)],
        "Counters": [[_variable(words, x) for x in document.variables.values()]],
    }
    cards = list(_cards(words))
    steps, terms = _definitions(words)
    sections |= {"Steps": [steps], "Terms": [terms], "Options": [_options(game)], "Cards": cards}
    parts = list(_opening(game))
    for title, content in sections.items():
        parts += [Heading(title), *content] if any(content) else []
    return parts


def _is_used(rules: Rules, action: str) -> bool:
    return all(entry[:2] != ("action", action) for entry in rules.unused)


def _opening(game: Game) -> Iterator[Part]:
    yield Heading(game.name, 1)
    yield from re.split(r"\n\s*\n", game.about.strip())
    rules, counts = game._engine.rules, game.player_counts
    facts = f"For {game.players} player{'s' * (game.players > 1)}."
    if len(counts) > 1:
        facts = f"For {counts[0]} to {counts[-1]} players; this sheet is for {game.players}."
    for team in range(1, max(rules.team_of, default=0) + 1):
        seats = list(map(str, rules.members(team)))
        facts += f" Team {team}: seat{'s' * (len(seats) > 1)} {in_words(seats)}."
    yield facts + (f" Credit: {_stopped(game.credit)}" if game.credit else "")


def _stopped(text: str) -> str:
    text = text.strip()
    return text + "." * (text[-1:] not in ".!?…。")


def _prose(*sentences: str) -> str:
    return " ".join(map(_stopped, filter(None, sentences)))


def _plain(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_plain, value))
    return ("yes" if value else "no") if isinstance(value, bool) else spoken(str(value))


def _action(words: Phrases, action: d.Action) -> Item:
    details = [Item(f"Only if {words.of(action.when)}.")] if action.when else []
    for argument in action.arguments:
        if isinstance(argument.source, d.Text):
            source = words.items(parse_expression(argument.source), -1)
        else:
            source = in_words([spoken(x.value) for x in argument.source], "or")
        details.append(Item(f"Choose the {spoken(argument.name.value)}: {source}."))
        words = words.knowing([argument.name.value])
    details += [Item(f"Allowed only if {words.of(x.test)}.") for x in action.requirements]
    return Item(action.about, details + instructions(words, action.body), action.name.value)


def _meaning(words: Phrases, formula: d.Formula) -> str:
    inner = words.knowing([parameter.value for parameter in formula.parameters])
    if formula.base:
        base = f"({_meaning(words, formula.base)})"
        inner = replace(inner, local={**inner.local, "base": base})
    return inner.of(formula.body)


def _winning(words: Phrases) -> list[Item]:
    document = words.rules.document
    score, winner = document.score, document.winner
    lines = [f"A player's score is {_meaning(words, score)}."] if score else []
    rule = winner.body.value.strip() if winner else "highest"
    if winner and rule not in ("highest", "lowest"):
        lines.append(f"Who wins is decided by: {_meaning(words, winner)}.")
    elif score and words.rules.players > 1:
        lines.append(f"The {rule} score wins. Equal scores share the win.")
    return list(map(Item, lines))


def _zone(words: Phrases, family: Family) -> Item:
    zone = family.declared
    many = str(family.count) if family.numbered else "one" if zone.per else ""
    many += f" for each {zone.per}" if zone.per else " of them" if many else ""
    facts = sentence_case(", ".join(filter(None, (many, _VISIBLE[zone.visible]))))
    refill = instructions(words, zone.when_empty)
    children = [Item("When a draw finds it empty:", refill)] if refill else []
    return Item(_prose(facts, zone.about), children, spoken(family.name))


def _variable(words: Phrases, variable: d.Variable) -> Item:
    per = f"One for each {variable.per}" if variable.per else ""
    start = f"Starts as {words.of(variable.start)}" if variable.start else ""
    return Item(_prose(variable.about, per, start), (), spoken(variable.name.value))


def _definitions(words: Phrases) -> tuple[list[Item], list[Item]]:
    """The steps and formulas that the sheet refers to. Those that serve only bots are left out."""
    document = words.rules.document
    steps: dict[str, Item] = {}
    terms: dict[str, Item] = {}
    done: set[str] = set()
    while pending := words.mentioned - done:
        done |= pending
        for name in pending & document.steps.keys():
            step = document.steps[name]
            names = [parameter.value for parameter in step.parameters]
            given = f"with {in_words(list(map(spoken, names)))}" if names else ""
            body = instructions(words.knowing(names), step.body) or [Item("Nothing changes.")]
            steps[name] = Item(given, body, sentence_case(spoken(name)))
        for name in pending & document.formulas.keys():
            formula = document.formulas[name]
            given = ", ".join(spoken(parameter.value) for parameter in formula.parameters)
            term = spoken(name) + (f" ({given})" if given else "")
            terms[name] = Item(f"{_meaning(words, formula)}.", (), term)
    return (
        [steps[name] for name in document.steps if name in steps],
        [terms[name] for name in document.formulas if name in terms],
    )


def _options(game: Game) -> list[Item]:
    return [
        Item(_prose(_plain(value), game._document.options[name].about), (), name)
        for name, value in game.options.items()
    ]


def _cards(words: Phrases) -> Iterator[Part]:
    rules = words.rules
    copies = Counter(rules.type_of[1:])
    kinds: dict[str, list[tuple[d.CardType, int]]] = {}
    for number, count in copies.items():
        card = rules.document.cards[number - 1]
        kinds.setdefault(card.kind, []).append((card, count))
    if not kinds:
        return
    yield f"{rules.card_count} card{'s' * (rules.card_count > 1)} in all."
    listed = [pair for pairs in kinds.values() for pair in pairs]
    if rules.document.ranks and (standard := _standard(kinds.get("standard", []))):
        yield standard
        listed = [pair for pair in listed if pair[0].kind != "standard"]
    if listed:
        yield _table(listed)
    yield [
        Item(card.about, _effects(words.knowing(["card"]), card), card.name.value)
        for card, _ in listed
        if card.about or card.effects
    ]


def _standard(cards: list[tuple[d.CardType, int]]) -> str:
    """A French deck in one sentence, if it is every rank in every suit."""
    ranks = list(dict.fromkeys(card.name.value[:-1] for card, _ in cards))
    suits = list(dict.fromkeys(str(card.properties.get("suit")) for card, _ in cards))
    counts = {count for _, count in cards}
    special = any(card.about or card.effects or len(card.properties) != 3 for card, _ in cards)
    if special or len(counts) != 1 or len(cards) != len(ranks) * len(suits):
        return ""
    times = f", {count} of each" if (count := counts.pop()) > 1 else ""
    return f"From low to high, {' '.join(ranks)} in {in_words(suits)}{times}."


def _table(cards: list[tuple[d.CardType, int]]) -> Table:
    columns = list(dict.fromkeys(name for card, _ in cards for name in card.properties))
    kinds = {card.kind for card, _ in cards}
    show_kind = len(kinds) > 1 and any(card.kind != card.name.value for card, _ in cards)
    rows = [["card", *["kind"] * show_kind, "copies", *map(spoken, columns)]]
    for card, count in cards:
        values = (card.properties.get(name) for name in columns)
        cells = ["" if value is None else _plain(value) for value in values]
        rows.append([card.name.value, *[spoken(card.kind)] * show_kind, str(count), *cells])
    return Table(rows)


def _effects(words: Phrases, card: d.CardType) -> list[Item]:
    if list(card.effects) == ["effect"]:
        return instructions(words, card.effects["effect"])
    return [
        Item(f"{sentence_case(spoken(name))}:", instructions(words, body))
        for name, body in card.effects.items()
    ]
