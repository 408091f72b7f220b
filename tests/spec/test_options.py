import re

import numpy
import pytest

from playspec.errors import SettingError
from playspec.spec import resolve_options

OPTIONS = """
options:
  size: {default: 5, range: 1..9}
  target: 100
  fast: false
  side: {default: left, one_of: [left, right, no]}
  motto: luck
  bids: [1, 2]
  wild: {default: [], one_of: [red, blue]}
  wind: {default: today, by_month: [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]}
"""


def test_defaults(read):
    assert resolve_options(read(OPTIONS), {}) == {
        "size": 5,
        "target": 100,
        "fast": False,
        "side": "left",
        "motto": "luck",
        "bids": (1, 2),
        "wild": (),
        "wind": "today",
    }


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        ("size", " 09 ", 9),
        ("size", numpy.int64(3), 3),
        ("target", "-5", -5),
        ("fast", "Yes", True),
        ("fast", True, True),
        ("fast", "off", False),
        ("side", "RIGHT", "right"),
        ("side", "no", "no"),
        ("motto", "Ko\u0308nig", "König"),
        ("bids", "[3, 4]", (3, 4)),
        ("bids", "3,4", (3, 4)),
        ("bids", [], ()),
        ("bids", 3, (3,)),
        ("wild", "blue", ("blue",)),
        ("wind", "4", 4),
        ("wind", "today", "today"),
    ],
)
def test_values_and_their_text_forms(read, name, given, expected):
    value = resolve_options(read(OPTIONS), {name: given})[name]
    assert (value, type(value)) == (expected, type(expected))


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        ("sise", 1, "no option `sise`; did you mean `size`?"),
        ("zzz", 1, "the options are `size`, `target`"),
        ("size", "10", "a whole number from 1 to 9, not `10`"),
        ("size", True, "not `true`"),
        ("size", 2.5, "not `2.5`"),
        ("size", "", "not nothing"),
        ("size", None, "not `None`"),
        pytest.param("target", 10**5000, "not `a huge number`", id="huge"),
        ("target", "today", "a whole number"),
        ("fast", "maybe", "`true` or `false`"),
        ("side", "rihgt", "did you mean `right`?"),
        ("motto", "two words", "one word"),
        ("bids", "1,x", "a list, each item a whole number, not `x`"),
        ("wild", ["green"], "`red` or `blue`"),
    ],
)
def test_refusals(read, name, given, expected):
    with pytest.raises(SettingError, match=re.escape(expected)):
        resolve_options(read(OPTIONS), {name: given})


@pytest.mark.parametrize(
    ("option", "expected"),
    [
        ("{default: 7, range: 1..5}", "2:16: the option `a` takes a whole number from 1 to 5"),
        ("{default: x, one_of: [y, z]}", "2:16: the option `a` takes `y` or `z`"),
        ("{default: 1, range: 1..5, one_of: [1]}", "not both"),
        ("{default: true, range: 1..5}", "a flag has no"),
        ("{default: today}", "Add `by_month`"),
        ("{default: today, by_month: [1, 2]}", "12 or more items"),
        ("{default: 1, range: 1..5, by_month: [1,1,1,1,1,1,1,1,1,1,1,6]}", "2:65: the option"),
        ("{range: 1..5}", "needs the key `default`"),
        ("[1, x]", "each item a whole number"),
    ],
)
def test_faulty_declarations(problem, option, expected):
    assert expected in problem(f"options:\n  a: {option}")
