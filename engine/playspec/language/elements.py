"""Give a name, usually `it`, to the element of a list."""

from __future__ import annotations

from collections.abc import Callable

from playspec.errors import Place
from playspec.language import build as b
from playspec.language import syntax
from playspec.language import tree as t
from playspec.language.parser import Mistake
from playspec.language.scope import Scope
from playspec.language.types import SEATS


def bind_element(scope: Scope, source: t.Expr, name: str, place: Place) -> tuple[t.Local, Scope]:
    item = b.element(source, place, name)
    while isinstance(source, t.Each) and source.value is None:
        source = source.source
    if isinstance(source, t.Range) and source.type == SEATS:
        scope.context.seated.add(item.var)
    return item, scope.introduce(name, place, item)


def over_elements(
    scope: Scope,
    source: t.Expr,
    node: syntax.Syntax,
    check: Callable[[Scope, syntax.Syntax], t.Expr] = Scope.check,
) -> tuple[t.Var, t.Expr]:
    """Check an expression about `it`."""
    item, inner = bind_element(scope, source, "it", node.place)
    result = check(inner, node)
    if item.var not in scope.context.read:
        hint = "Say what to look at, as in `it.rank` or `it.hand`."
        raise Mistake(node.place, "this never uses `it`, so it is the same for every element", hint)
    return item.var, result
