"""A rules sheet and a card list, made from the spec alone."""

from playspec.analysis.explain.booklet import for_players
from playspec.analysis.explain.layout import as_markdown, as_text
from playspec.analysis.explain.sheet import sheet
from playspec.api.game import Game, checked

__all__ = ["explain", "rulebook"]


def explain(game: Game, markdown: bool = False) -> str:
    """What the spec makes happen, in words, with this player count and these options."""
    return (as_markdown if markdown else as_text)(sheet(checked(game)))


def rulebook(game: Game) -> str:
    """The rules for players, in Markdown: the spec's `rulebook`, or else its `about` texts."""
    return for_players(checked(game))
