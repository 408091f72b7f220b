"""Tell a game of tricks from one of bets or claims, by what a spectator sees of its moves."""

from __future__ import annotations

from contextlib import suppress

from playspec.api.playthrough import Deal, Playthrough
from playspec.errors import RuleFault
from playspec.machine.naming import SPECTATOR
from playspec.machine.position import Compiled
from playspec.moves.choices import OptionData
from playspec.program import pcg
from playspec.program.entries import is_open

_CHOICES, _MOST_GAMES, _LONGEST_GAME = 120, 40, 120
# Where two answer each other and only the first card lies face down, the share is a half.
_MOSTLY, _SELDOM = 0.55, 0.25


def mostly_shows_cards(compiled: Compiled) -> bool:
    return compiled.once(_share_shown) > _MOSTLY


def seldom_shows_cards(compiled: Compiled) -> bool:
    return compiled.once(_share_shown) < _SELDOM


def _share_shown(compiled: Compiled) -> float:
    """Of the choices of random play, those that put a card on show."""
    shown: list[bool] = []
    for seed in range(_MOST_GAMES):
        with suppress(RuleFault):
            shown += _choices(compiled, seed)
        if len(shown) >= _CHOICES:
            break
    return sum(shown) / max(len(shown), 1)


def _choices(compiled: Compiled, seed: int) -> list[bool]:
    playthrough, free = Playthrough(compiled, Deal(seed)), list[bool]()
    streams = [pcg.seeded(stream, seed) for stream in range(3)]
    while playthrough.position.mover and len(free) < _LONGEST_GAME:
        offers = playthrough.position.offers
        free.append(len(offers) > 1 or is_open(offers[0]))
        playthrough.play(playthrough.random_move(streams))
    moves = (x for x in playthrough.witness().log(SPECTATOR).since(0) if x["kind"] == "move")
    pairs = zip(moves, free, strict=False)
    return [any(map(_names_a_card, move["args"].values())) for move, chosen in pairs if chosen]


def _names_a_card(option: OptionData) -> bool:
    return bool(option.get("card")) or any(map(_names_a_card, option.get("items", ())))
