"""Put an expression into English. Brackets stay wherever the words could be read in two ways."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from playspec.language import syntax as s
from playspec.language.parser import parse_expression, split_template
from playspec.language.rules import Rules
from playspec.runtime.naming import in_words
from playspec.spec.document import Text

_COMPARISONS = {
    "==": "is",
    "!=": "is not",
    "<": "is less than",
    "<=": "is at most",
    ">": "is more than",
    ">=": "is at least",
    "is": "is",
    "is not": "is not",
    "in": "is in",
    "not in": "is not in",
}
_SIGNS = {
    "+": "plus",
    "-": "minus",
    "*": "times",
    "/": "divided by",
    "//": "divided by",
    "%": "modulo",
}
_LEVELS = (("of",), ("where",), ("or",), ("and",), tuple(_COMPARISONS), ("..",), "+-", _SIGNS)
_NAMES = {
    "player": "the player",
    "active": "the player whose turn it is",
    "players": "the players",
    "others": "the other players",
    "cards": "all cards",
    "next_player": "the next player",
    "partner": "the partner",
    "team": "the team",
    "box": "the box",
}
# By name and number of arguments.
_CALLS = {
    ("count", 1): "the number of {0}",
    ("count", 2): "the number of {0} where {1}",
    ("any", 2): "{1} for at least one of {0}",
    ("all", 2): "{1} for each of {0}",
    ("sum", 1): "the sum of {0}",
    ("sum", 2): "the sum of {1} over {0}",
    ("min", 1): "the least of {0}",
    ("max", 1): "the greatest of {0}",
    ("top", 1): "the top card of {0}",
    ("top", 2): "the top {1} cards of {0}",
    ("bottom", 1): "the bottom card of {0}",
    ("bottom", 2): "the bottom {1} cards of {0}",
    ("first", 1): "the first of {0}",
    ("last", 1): "the last of {0}",
    ("highest", 2): "the highest of {0}, by {1}",
    ("lowest", 2): "the lowest of {0}, by {1}",
    ("distinct", 1): "different values of {0}",
    ("after", 1): "the next after {0}",
    ("before", 1): "the one before {0}",
    ("seat", 1): "seat {0}",
}


def spoken(name: str) -> str:
    return name.replace("_", " ")


def _level(node: s.Syntax) -> int:
    """How tightly it binds."""
    match node:
        case s.Conditional() | s.Comprehension():
            return -1
        case s.Binary(operator=operator):
            return next(at for at, operators in enumerate(_LEVELS) if operator in operators)
        case s.Unary(operator="not"):
            return 4
    return len(_LEVELS)


@dataclass(frozen=True, slots=True)
class Phrases:
    """`local` has the words for arguments and parameters. `mentioned` gathers the names met."""

    rules: Rules
    mentioned: set[str] = field(default_factory=set)
    local: Mapping[str, str] = field(default_factory=dict)

    def knowing(self, names: Sequence[str], article: str = "the ") -> Phrases:
        words = {name: article * (len(name) > 1) + spoken(name) for name in names}
        return replace(self, local={**self.local, **words})

    def of(self, text: Text) -> str:
        return self.say(parse_expression(text))

    def template(self, text: Text) -> str:
        pieces = split_template(text)
        return "".join(x if isinstance(x, str) else f"[{self._blank(x)}]" for x in pieces)

    def _blank(self, text: Text) -> str:
        return self.of(replace(text, value=text.value.strip().removesuffix(":+")))

    def say(self, node: s.Syntax, level: int = -1) -> str:
        """In brackets, if it binds more loosely than `level`."""
        words = self._words(node)
        return f"({words})" if _level(node) < level else words

    def _words(self, node: s.Syntax) -> str:
        match node:
            case s.Number(value=value):
                return str(value)
            case s.Name(name=name):
                return self._name(name)
            case s.Quoted(text=text):
                return f'"{self.template(Text(text, node.place))}"'
            case s.Unary(operator="not", operand=s.Call() as call) if self._is(call, "any", 1):
                return f"there is nothing in {self.say(call.arguments[0], 2)}"
            case s.Unary(operator="not", operand=s.Call() as call) if self._is(call, "any", 2):
                items, test = call.arguments
                return f"{self.say(test, 4)} for none of {self.items(items)}"
            case s.Unary(operator="not", operand=operand):
                plain = isinstance(operand, s.Name)
                return f"not {self.say(operand)}" if plain else f"not ({self.say(operand)})"
            case s.Unary(operand=operand):
                return f"-{self.say(operand, len(_LEVELS))}"
            case s.Binary():
                return self._binary(node)
            case s.Conditional(then=then, test=test, otherwise=other):
                return f"{self.say(then, 0)} if {self.say(test, 0)}, otherwise {self.say(other)}"
            case s.Attribute(owner=owner, name=name):
                return self._owned(owner, name.name)
            case s.Index(items=s.Name(name=name), index=index) if name in self.rules.families:
                return f"{spoken(name)} {self.say(index, len(_LEVELS))}"
            case s.Index(items=items, index=index):
                return f"item {self.say(index, 5)} of {self.say(items, len(_LEVELS))}"
            case s.Call():
                return self._call(node)
            case s.ListOf(items=items):
                return f"[{', '.join(map(self.say, items))}]" if items else "nothing"
            case s.Comprehension(value=value, name=name, source=source, test=test):
                inner = self.knowing([name.name])
                each = f"each {spoken(name.name)} in {self.say(source, 2)}"
                each += f" where {inner.say(test, 0)}" if test else ""
                same = isinstance(value, s.Name) and value.name == name.name
                return each if same else f"{inner.say(value, 0)} for {each}"
        raise AssertionError(node)

    def _name(self, name: str) -> str:
        if name in self.local:
            return self.local[name]
        self.mentioned.add(name)
        rules = self.rules
        value = rules.options.get(name)
        if type(value) is int:
            return f"{value} ({spoken(name)})"
        if name in rules.families:
            return f"{'their' if rules.families[name].declared.per else 'the'} {spoken(name)}"
        if name in rules.variables:
            return "their " * bool(rules.variables[name].per) + spoken(name)
        own = name in rules.document.formulas or name in rules.options or name in rules.symbols
        return spoken(name) if own else _NAMES.get(name, spoken(name))

    def _owned(self, owner: s.Syntax, name: str) -> str:
        self.mentioned.add(name)
        words = self.say(owner, len(_LEVELS))
        if name == "played_by":
            return f"whoever played {words}"
        if words == "it":
            formula = self.rules.document.formulas.get(name)
            personal = name in self.rules.families or name in self.rules.variables
            personal |= bool(formula and not formula.parameters)
            return f"{'their' if personal else 'its'} {spoken(name)}"
        single = isinstance(owner, s.Name) and owner.name not in self.rules.families
        if single and not words.endswith("s"):
            return f"{words}'s {spoken(name)}"
        return f"the {spoken(name)} of {words}"

    def _holds_cards(self, node: s.Syntax) -> bool:
        """Whether it is plainly one zone, or some of its cards."""
        match node:
            case s.Name(name=name) | s.Attribute(name=s.Name(name=name)):
                family = self.rules.families.get(name)
                return bool(family and not family.numbered and name not in self.local)
            case s.Index(items=s.Name(name=name)):
                return name in self.rules.families and self.rules.families[name].numbered
        return False

    def items(self, node: s.Syntax, level: int = 2) -> str:
        """A list, where its items are meant."""
        return "the cards in " * self._holds_cards(node) + self.say(node, level)

    def _binary(self, node: s.Binary) -> str:
        operator, left, right, level = node.operator, node.left, node.right, _level(node)
        if operator == "where":
            match right:
                case s.Binary(operator="is", left=s.Name(name="it"), right=s.Name(name=kind)):
                    if kind in self.rules.symbols and kind != kind.upper():
                        return f"the {spoken(kind)} cards in {self.say(left, 2)}"
            return f"{self.items(left)} where {self.say(right, 2)}"
        if operator == "or" and self._is_list(node):
            return f"{self.say(left, 1)}; failing that, {self.say(right, 1)}"
        # `a and b or c` is clear to a programmer, but not to a player.
        tighter = level + 1 + (operator == "or")
        sides = (
            self.say(left, level if _level(left) == level else tighter),
            self.say(right, tighter),
        )
        word = {"..": "to", **_COMPARISONS, **_SIGNS}.get(operator, operator)
        return f"{sides[0]} {word} {sides[1]}"

    def _is_list(self, node: s.Syntax) -> bool:
        match node:
            case s.Binary(operator="or", left=left, right=right):
                return self._is_list(left) and self._is_list(right)
            case s.Binary(operator="where"):
                return True
        return self._holds_cards(node)

    def _is(self, call: s.Call, name: str, arity: int) -> bool:
        built_in = not call.owner and call.name.name not in self.rules.document.formulas
        return built_in and (call.name.name, len(call.arguments)) == (name, arity)

    def _call(self, call: s.Call) -> str:
        name, arguments = call.name.name, call.arguments
        self.mentioned.add(name)
        if self._is(call, "any", 1) and not isinstance(arguments[0], s.Comprehension):
            return f"there is anything in {self.say(arguments[0], 2)}"
        key = name, len(arguments)
        if key in _CALLS and self._is(call, *key):
            rest = [self.say(x, 4 if name in ("any", "all") else 2) for x in arguments[1:]]
            inner = arguments[0]
            bare = len(arguments) == 1 and _level(inner) == 1
            first = self.say(inner, 1 if bare else len(_LEVELS))
            if name not in ("top", "bottom", "seat"):
                first = "the cards in " * self._holds_cards(arguments[0]) + first
            first = first.removeprefix("the ") if name == "count" else first
            return _CALLS[key].format(first, *rest)
        words = [self.say(argument) for argument in arguments]
        if name in ("min", "max") and len(words) > 1:
            return f"the {'least' if name == 'min' else 'greatest'} of ({in_words(words)})"
        called = self._owned(call.owner, name) if call.owner else spoken(name)
        return f"{called} ({', '.join(words)})" if words else called
