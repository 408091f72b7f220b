"""Work out what all players know of an expression's value, from `visible` alone."""

from __future__ import annotations

from playspec.errors import Place
from playspec.language import tree as t
from playspec.language.tree import Secrecy

# A zone's type lists its possible families, each tagged with who sees it: `hand:owner`.
_SEPARATOR = ":"


def zone_tag(name: str, visible: str) -> str:
    return f"{name}{_SEPARATOR}{visible}"


def zone_names(zone: t.Expr) -> list[str]:
    return [tag.partition(_SEPARATOR)[0] for tag in zone.type.leaf.names]


def visibilities(zone: t.Expr) -> set[str]:
    return {tag.partition(_SEPARATOR)[2] for tag in zone.type.leaf.names} or {"nobody"}


def secrecy(expr: t.Expr, known: t.Var | None = None) -> Secrecy:
    """`known` is a local to take as public, whatever it was bound to."""

    def of(*parts: t.Expr | None) -> Secrecy:
        return max((secrecy(part, known) for part in parts if part), default=Secrecy.PUBLIC)

    def shape(part: t.Expr | None) -> Secrecy:
        """Of a list's length, or of which card is meant: hidden faces do not matter to these."""
        return Secrecy.SECRET if of(part) == Secrecy.SECRET else Secrecy.PUBLIC

    def face(*parts: t.Expr) -> Secrecy:
        return Secrecy.SECRET if of(*parts) else Secrecy.PUBLIC

    match expr:
        case t.Local():
            return Secrecy.PUBLIC if expr.var is known else expr.secrecy
        case t.Contents(zone=zone):
            shown = visibilities(zone) == {"everyone"}
            return max(of(zone), Secrecy.PUBLIC if shown else Secrecy.POSITIONAL)
        case t.Reduce(operation="last", source=t.Contents(zone=zone)) if visibilities(zone) <= {
            "everyone",
            "top",
        }:
            return of(zone)
        case t.Reduce(operation="count" | "any", source=source):
            return shape(source)
        case t.Read(store=t.Store(name="zone"), index=t.Const()):
            return Secrecy.SECRET
        case t.Read(index=index):
            return shape(index)
        case t.Op(operator="==" | "!=", left=left, right=right) if not any(
            isinstance(side, t.Const) and side.value for side in (left, right)
        ):
            return max(shape(left), shape(right))
        case t.Lookup() | t.Op():
            return face(*t.children(expr))
        case t.Let(body=body):
            return of(body)
        case t.Each(source=source, test=test, value=value):
            return max(shape(source) if value else of(source), of(test, value))
        case t.Keyed(source=source, key=key):
            return max(of(source), face(key))
        case t.ListOp(operation="find", arguments=[items, item, _]):
            return face(items) if isinstance(item, t.Const) else max(shape(items), shape(item))
        case t.Apply():
            return expr.secrecy
        case t.Host(arguments=arguments):
            return face(*arguments)
    level = of(*t.children(expr))
    return level if expr.type.leaf.kind == "card" or not level else Secrecy.SECRET


def notice_about(cards: t.Expr, place: Place, kind: str, values: tuple[t.Expr, ...]) -> t.Notice:
    """It says whether onlookers can tell which cards these are, only where they lie, or neither."""
    level, nodes = secrecy(cards), list(t.walk(cards))
    of_cards = [node for node in nodes if node.type.leaf.kind == "card"]
    by_name = any(isinstance(node, t.Const | t.Range) for node in of_cards)
    sifted = any(isinstance(node, t.Each | t.Keyed) for node in nodes)
    as_chosen = not sifted and any(isinstance(node, t.Local) for node in of_cards)
    return t.Notice(place, kind, values, Secrecy.SECRET if level and by_name else level, as_chosen)


def is_face_test(test: t.Expr, card: t.Var) -> bool:
    """Whether every player could say, for each card name, if a card of that name passes."""
    uses = [node for node in t.walk(test) if isinstance(node, t.Local) and node.var is card]
    lookups = [
        node
        for node in t.walk(test)
        if isinstance(node, t.Lookup) and isinstance(node.index, t.Local) and node.index.var is card
    ]
    return len(uses) == len(lookups) and secrecy(test, card) == Secrecy.PUBLIC
