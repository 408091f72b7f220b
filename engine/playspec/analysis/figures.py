"""Turn a Tally into figures with their intervals."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import isfinite
from typing import Any

from playspec.analysis.intervals import Interval, Sums, effective, ratio, wilson
from playspec.analysis.measures import Measure, Measures
from playspec.analysis.tally import Tally
from playspec.program import tracing as t

_LEAD_FIGURES = ("lead_changes", "comebacks")
_MOST_DIGITS = 5


@dataclass(frozen=True)
class Figure:
    """A value with its 95% interval. A `rate` runs from 0 to 1. `str()` gives all three."""

    label: str
    value: float
    low: float
    high: float
    rate: bool = False

    def shown(self, number: float, sign: str = "") -> str:
        """A number in this figure's unit, with as many digits as its interval can bear."""
        factor, unit = (100, "%") if self.rate else (1, "")
        width = (self.high - self.low) * factor
        digits = 1 if width >= 0.2 else 2 if width >= 0.02 else 3
        # An end that rounded to 0 would hide on which side of 0 it lies.
        nearest = min((abs(x) * factor for x in (self.low, self.high) if x), default=1)
        while digits < _MOST_DIGITS and sign and not round(nearest, digits):
            digits += 1
        if number == 0 or (self.rate and number == 1) or (not width and number == int(number)):
            digits = 0
        return f"{number * factor:{sign if number else ''}z,.{digits}f}{unit}".replace("-", "−")

    def bounds(self, sign: str = "") -> str:
        if not isfinite(self.high - self.low):
            return "too few games for an interval"
        ends = (self.shown(end, sign).removesuffix("%") for end in (self.low, self.high))
        return (" to " if sign or self.low < 0 else "–").join(ends)

    def __str__(self) -> str:
        return self.shown(self.value) + f" ({self.bounds()})" * (self.low != self.high)

    def to_dict(self) -> dict[str, Any]:
        low, high = (x if isfinite(x) else None for x in (self.low, self.high))
        return {
            "label": self.label,
            "value": self.value,
            "low": low,
            "high": high,
            "rate": self.rate,
        }


def figure(measure: Measure, sums: Sums) -> Figure | None:
    if not sums.x:
        return None
    if measure.kind == "share":
        return Figure(measure.label, *wilson(sums.y / (sums.x * measure.scale), sums.x), True)
    value, low, high = ratio(sums)
    if measure.kind != "part":
        return Figure(measure.label, value, low if measure.kind == "score" else max(low, 0), high)
    if value in (0, 1):
        # With no spread at all, only the number of games bounds what more of them might show.
        _, low, high = wilson(value, effective(sums))
    return Figure(measure.label, value, max(low, 0.0), min(high, 1.0), True)


def decided(tally: Tally) -> int:
    """The games that somebody won."""
    return tally.games - tally.sums["no_winner"].y - tally.sums["cut_short"].y


def side_shares(measures: Measures, tally: Tally) -> list[Interval]:
    """Each side's share of the decided games, with intervals that all hold at once."""
    count, games = len(measures.sides), decided(tally)
    if not games or measures.cooperative:
        return []
    name = "team_share" if measures.teamed else "win_share"
    wins = (tally.sums[f"{name}[{side}]"].y for side in range(1, count + 1))
    return [wilson(won / (measures.scale * games), games, tests_among(count)) for won in wins]


def tests_among(rivals: int) -> int:
    """Two shares that add up to 1 are one question."""
    return rivals if rivals > 2 else 1


def has_leads(tally: Tally) -> bool:
    return tally.leads_followed and tally.sums["comebacks"].x > 0


def all_figures(measures: Measures, tally: Tally) -> dict[str, Figure | None]:
    """None stands for a figure that these games do not give."""
    found = {x.name: figure(x, tally.sums[x.name]) for x in measures.all}
    if not has_leads(tally):
        found |= dict.fromkeys(_LEAD_FIGURES)
    won = wilson(decided(tally) / tally.games, tally.games)
    found |= {"won": Figure("Games that somebody wins", *won, True), "seat_advantage": None}
    if shares := side_shares(measures, tally):
        excess = (max(0.0, max(x) - 1 / len(shares)) for x in zip(*shares, strict=True))
        found["seat_advantage"] = Figure("Seat advantage", *Interval(*excess), True)
    return found | dict(_usage(measures, tally))


def items(measures: Measures) -> Iterator[tuple[int, str, str]]:
    """Each action and each card of the game: its number among the totals, its sort and its name."""
    rules = measures.rules
    yield from ((n, "action", name) for n, name in enumerate(rules.actions))
    for number in dict.fromkeys(rules.type_of[1:]):
        yield len(rules.actions) + number - 1, "card", rules.document.cards[number - 1].name.value


def _usage(measures: Measures, tally: Tally) -> Iterator[tuple[str, Figure | None]]:
    for number, sort, name in items(measures):
        totals = tally.usage[number].tolist()
        games = wilson(totals[t.GAMES_USED] / tally.games, tally.games)
        yield f"{sort}_games[{name}]", Figure(f"Games with {name}", *games, True)
        users, wins = totals[t.USERS], None
        if users:
            won = sum(x * measures.scale // k for k, x in enumerate(totals[t.WINS :], 1))
            trials = effective(Sums(x=users, xx=totals[t.USERS_SQUARED]))
            share = wilson(won / (measures.scale * users), trials)
            wins = Figure(f"Win share of those who used {name}", *share, True)
        yield f"{sort}_wins[{name}]", wins
