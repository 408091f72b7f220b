"""The rules as players read them: the author's `rulebook`, or else what the `about` texts say."""

from __future__ import annotations

import re

from playspec.analysis.explain.layout import Bullet, Heading, Part, as_markdown
from playspec.api.game import Game, compiled_of
from playspec.language.titles import Titles, capital
from playspec.machine.naming import in_words
from playspec.spec.wording import BLANK, MAX_RULEBOOK


def for_players(game: Game) -> str:
    """Markdown."""
    compiled = compiled_of(game)
    rules, titles = compiled.rules, compiled.naming.titles
    if not rules.document.rulebook:
        return as_markdown(_from_about_texts(game))
    values = {"players": game.players, **rules.options}

    def filled(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0][0]
        return as_markdown([_spoken(values.get(found[1], "…"), titles)]).strip()[:200]

    book = BLANK.sub(filled, rules.document.rulebook)[: 2 * MAX_RULEBOOK]
    return "\n".join([as_markdown([Heading(game.name, 1)]), book, "", as_markdown(_credit(game))])


def _spoken(value: object, titles: Titles) -> str:
    if isinstance(value, tuple):
        return in_words([_spoken(item, titles) for item in value]) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return titles.symbol(value) if isinstance(value, str) else str(value)


def _credit(game: Game) -> list[Part]:
    return [f"Credit: {game.credit}"] if game.credit else []


def _from_about_texts(game: Game) -> list[Part]:
    compiled = compiled_of(game)
    rules, document, titles = compiled.rules, compiled.rules.document, compiled.naming.titles
    unused = {name for what, name, _ in rules.unused if what == "action"}
    things = [
        *((titles.zone(name), x.about) for name, x in document.zones.items()),
        *((titles.variable(name), x.about) for name, x in document.variables.items() if x.shown),
    ]
    sections = {
        "What you can do": [
            (titles.of(name), x.about) for name, x in document.actions.items() if name not in unused
        ],
        "On the table": things,
        "In this game": [
            (f"{titles.of(name)} ({_spoken(rules.options[name], titles)})", x.about)
            for name, x in document.options.items()
        ],
    }
    parts: list[Part] = [Heading(game.name, 1), *re.split(r"\n\s*\n", game.about.strip())]
    for heading, entries in sections.items():
        if bullets := [Bullet(about, (), capital(title)) for title, about in entries if about]:
            parts += [Heading(heading), bullets]
    rule = document.winner.body.value.strip() if document.winner else "highest"
    winning = [f"A score is made up of: {', '.join(document.score_parts)}."]
    winning *= len(document.score_parts) > 1
    if document.score and rule in ("highest", "lowest") and game.players > 1:
        winning.append(f"The {rule} score wins.")
    return parts + ([Heading("Winning"), " ".join(winning)] if winning else []) + _credit(game)
