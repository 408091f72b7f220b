"""Confidence intervals, from sums that are whole numbers and so add up alike in any order."""

from __future__ import annotations

from fractions import Fraction
from functools import cache
from math import cos, inf, pi, sin, sqrt, tan
from statistics import NormalDist
from typing import NamedTuple

ALPHA = 0.05
_EXACT_UP_TO = 200


class Interval(NamedTuple):
    value: float
    low: float
    high: float


class Sums(NamedTuple):
    """Over all games, for a figure that is the sum of y divided by the sum of x."""

    x: int = 0
    y: int = 0
    xx: int = 0
    xy: int = 0
    yy: int = 0


class Products(NamedTuple):
    """Over pairs of games with the same seed: the first one's x or y times the second one's."""

    xx: int = 0
    xy: int = 0
    yx: int = 0
    yy: int = 0


def normal_quantile(tests: int = 1) -> float:
    """Two-sided. With several `tests`, all their intervals hold at once (Bonferroni)."""
    return NormalDist().inv_cdf(1 - ALPHA / (2 * tests))


@cache
def t_quantile(freedom: int, tests: int = 1) -> float:
    """Student's counterpart of `normal_quantile`. SciPy would be a large dependency for it."""
    if freedom < 1:
        return inf
    if freedom > _EXACT_UP_TO:
        z = normal_quantile(tests)
        return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    low, high = 0.0, pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        low, high = (angle, high) if _t_within(angle, freedom) < 1 - ALPHA / tests else (low, angle)
    return sqrt(freedom) * tan(low)


def _t_within(angle: float, freedom: int) -> float:
    """The chance that |t| is below √freedom · tan(angle): a finite series in the cosine."""
    odd = freedom % 2
    term, total = cos(angle) ** odd, 0.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + sin(angle) * total) * 2 / pi if odd else sin(angle) * total


def wilson(share: float, trials: float, tests: int = 1) -> Interval:
    """Also safe where a trial can be partly won, since that only lowers the variance."""
    z = normal_quantile(tests)
    centre = share + z * z / (2 * trials)
    reach = z * sqrt(share * (1 - share) / trials + z * z / (4 * trials * trials))
    low, high = ((centre + side * reach) / (1 + z * z / trials) for side in (-1, 1))
    return Interval(share, 0.0 if share == 0 else low, 1.0 if share == 1 else high)


def _spread(sums: Sums) -> Fraction:
    """The squared standard error of y/x, by the delta method, without the n/(n-1)."""
    value = Fraction(sums.y, sums.x)
    return (sums.yy - 2 * value * sums.xy + value * value * sums.xx) / sums.x**2


def effective(sums: Sums) -> int:
    """How many games of equal weight these are worth (Kish)."""
    return sums.x**2 // sums.xx


def ratio(sums: Sums) -> Interval:
    """With x = 1 throughout, this is the t interval of a mean. One game gives no bounds."""
    value, games = sums.y / sums.x, effective(sums)
    if games < 2:
        return Interval(value, -inf, inf)
    reach = t_quantile(games - 1) * sqrt(_spread(sums) * games / (games - 1))
    return Interval(value, value - reach, value + reach)


def paired(
    first: Sums, second: Sums, both: Products, scales: tuple[int, int], rate: bool, tests: int
) -> Interval:
    """The second figure less the first. Each y is in units of 1/scale."""
    a, b = Fraction(first.y, first.x), Fraction(second.y, second.x)
    value, games = float(b / scales[1] - a / scales[0]), min(effective(first), effective(second))
    if games < 2:
        return Interval(value, -inf, inf)
    together = (both.yy - a * both.xy - b * both.yx + a * b * both.xx) / (first.x * second.x)
    variance = _spread(first) / scales[0] ** 2 + _spread(second) / scales[1] ** 2
    variance = (variance - 2 * together / (scales[0] * scales[1])) * games / (games - 1)
    t = t_quantile(games - 1, tests)
    # As in Wilson's interval, this keeps a rate that never differed from looking certain.
    reach = t * sqrt(variance + rate * (t / games) ** 2)
    return Interval(value, value - reach, value + reach)
