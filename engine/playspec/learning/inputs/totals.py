"""Inputs that tell in steps what a chosen zone adds up to, since play often has thresholds."""

from __future__ import annotations

from math import gcd
from statistics import fmean

from playspec.learning.inputs.position import TRAITS, PositionInputs
from playspec.learning.inputs.traits import Trait
from playspec.learning.inputs.writing import Sink, clamped, plus, put_one_of
from playspec.program import ir
from playspec.program.coder import binary

_MOST_AMOUNTS, _STEPS, _STEPS_A_CARD = 2, 24, 2.5
# Two amounts within this can be added.
_LARGEST = 2**29


class TotalInputs:
    def __init__(self, position: PositionInputs, sink: Sink) -> None:
        self._position, self._sink, traits = position, sink, position.traits
        # Ranks that lay a deck out are an order, and their sum means little.
        order = traits.rank and traits.rank.name
        amounts = [x for x in traits.all if x.is_amount and x.name != order]
        self._steps = {trait: _step(trait) for trait in amounts[:_MOST_AMOUNTS]}

    def write(self, name: str, zone: ir.Value, card: ir.Value | None = None) -> None:
        """Of the cards that the mover knows there, with this one more."""
        position, out = self._position, self._position.out
        for trait, step in self._steps.items():
            at = plus(position.from_mover(zone, position.block), TRAITS + trait.start)
            total = clamped(out, position.sums.read(at), -_LARGEST, _LARGEST)
            if card is not None:
                total = plus(total, clamped(out, trait.of(card), -_LARGEST, _LARGEST))
            steps = clamped(out, binary("//", total, step), 0, _STEPS)
            put_one_of(self._sink, f"{trait.name} of {name} in {step}s", range(_STEPS + 1), steps)


def _step(trait: Trait) -> int:
    sizes = [min(abs(amount), _LARGEST) for amount in trait.by_card if amount]
    unit = gcd(*sizes)
    return unit * max(round(fmean(sizes) / unit / _STEPS_A_CARD), 1)
