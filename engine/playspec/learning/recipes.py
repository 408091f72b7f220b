"""The settings of training. A game that is played for stakes needs others than the rest."""

from __future__ import annotations

from dataclasses import dataclass, replace

from playspec.learning.rewards import Goal


@dataclass(frozen=True)
class Recipe:
    # The bonus for varied moves, at the start and at the end.
    entropies: tuple[float, float]
    # Self-play circles round its best strategy, so the policy is a mean that reaches back over
    # this share of the training so far.
    memory: float
    least_rounds: int
    # How much of a later surprise is put down to a decision.
    fading: float
    # How fast weights shrink, as a multiple of the rate of learning.
    decay: float = 0.0
    # The weight of the inputs that name one card or one past move, where there are hundreds.
    details: float = 1.0
    # Whether each round is held near the mean.
    anchored: bool = False
    # How strongly play favours the best moves. A later one is taken if it does clearly better.
    sharpnesses: tuple[float, ...] = (3.0,)


_PLAIN = Recipe((0.08, 0.01), memory=0.04, least_rounds=100, fading=0.85)
# In a patience, the best move and its undoing may follow each other for ever.
_ALONE = replace(_PLAIN, sharpnesses=(3.0, 1.3))
# Bluffs need variety. And the few great pots are mostly luck, which must not be learned by heart.
_FOR_STAKES = Recipe(
    (0.2, 0.08),
    memory=0.3,
    least_rounds=300,
    fading=0.6,
    decay=0.4,
    details=0.1,
    anchored=True,
    sharpnesses=(1.4,),
)


def recipe_for(goal: Goal) -> Recipe:
    return _FOR_STAKES if goal.stakes else _ALONE if len(goal.sides) == 1 else _PLAIN
