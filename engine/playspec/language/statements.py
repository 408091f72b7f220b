"""Check statements and control flow."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from playspec.errors import Place, did_you_mean
from playspec.language import assignment, coercion, formulas, movement, names
from playspec.language import build as b
from playspec.language import syntax as s
from playspec.language import tree as t
from playspec.language.elements import bind_element, over_elements
from playspec.language.expressions import condition
from playspec.language.parser import Mistake, parse_sentence
from playspec.language.scope import Scope
from playspec.language.secrecy import is_face_test, notice_about, secrecy, visibilities
from playspec.language.types import CARD, CARDS, FLAG, NUMBER, SEAT, SEATS, ZONE
from playspec.spec import document as d


def statements(scope: Scope, body: d.Statements) -> t.Body:
    result: list[t.Stmt] = []
    pending = list(body)
    while pending:
        statement = pending.pop(0)
        match statement:
            case d.Scope(body=inner):
                result += statements(scope, inner)
            case d.Say(template=text):
                with scope.context.attempt(text.place):
                    words = formulas.template(scope, text)
                    result += [t.Mark(text.place), _say(words, text.place)]
            case d.Block(head=head):
                with scope.context.attempt(head.place):
                    result += [t.Mark(head.place), *_block(scope, statement, pending)]
            case d.Text():
                with scope.context.attempt(statement.place):
                    sentence = _parse(scope, statement)
                    outer, scope = scope, _presumed(scope, sentence)
                    checked, scope = _sentence(outer, sentence)
                    result += [t.Mark(statement.place), *checked]
    return tuple(result)


def _parse(scope: Scope, text: d.Text, head: bool = False) -> s.Sentence:
    parsed = scope.context.parsed
    if text not in parsed or not isinstance(parsed[text], s.Sentence):
        parsed[text] = parse_sentence(text, head=head)
    sentence: s.Sentence = parsed[text]
    return sentence


def _presumed(scope: Scope, sentence: s.Sentence) -> Scope:
    """The scope that follows if this sentence turns out to be faulty."""
    name = {"let": 0, "roll": 1}.get(sentence.verb)
    return scope if name is None else scope.bind(sentence.parts[name].name, None)


def _say(words: t.Expr, place: Place) -> t.Stmt:
    return t.Watched(place, (t.Notice(place, "say", (words,), secrecy(words)),))


def _block(scope: Scope, block: d.Block, following: list[Any]) -> t.Body:
    head = _parse(scope, block.head, head=True)
    place, parts = head.place, head.parts
    looping = replace(scope, in_loop=True)
    match head.verb:
        case "if":
            return _branches(scope, head, block.body, following)
        case "while":
            test = b.negate(condition(scope, parts[0]))
            return (
                t.Loop(
                    place, (t.If(place, test, (t.Stop(place),)), *statements(looping, block.body))
                ),
            )
        case "repeat" if parts[0] is None:
            return (t.Loop(place, statements(looping, block.body)),)
        case "repeat":
            return (t.Repeat(place, _number(scope, parts[0]), statements(looping, block.body)),)
        case "each_player":
            start = parts[0] and coercion.present(scope, scope.check(parts[0]), parts[0].place)
            return _round(looping, start, place, lambda inner: statements(inner, block.body))
        case "each":
            source = coercion.items(scope.check(parts[1]), parts[1].place)
            item, inner = bind_element(looping, source, parts[0].name, parts[0].place)
            return (t.ForEach(place, item.var, source, statements(inner, block.body)),)
        case "as":
            seat = names.seat_of(scope, scope.check(parts[0]), parts[0].place)
            player = scope.context.new_player(place)
            body = statements(replace(scope, player=player), block.body)
            return (t.Bind(place, player.var, seat), *body)
    raise Mistake(
        place, "this `else` follows no `if`", "Put it right after its `if`, indented alike."
    )


def _branches(scope: Scope, head: s.Sentence, body: d.Statements, following: list[Any]) -> t.Body:
    test: t.Expr = b.TRUE
    with scope.context.attempt(head.place):
        test = condition(scope, head.parts[0])
    reason = " ".join(head.text.split()).removeprefix("else ").removeprefix("if ")
    then = statements(replace(scope, reason=reason), body)
    otherwise: t.Body = ()
    ahead = following[0] if following else None
    if isinstance(ahead, d.Block) and ahead.head.value.split()[:1] == ["else"]:
        following.pop(0)
        branch = _parse(scope, ahead.head, head=True)
        if branch.verb == "else":
            otherwise = statements(scope, ahead.body)
        else:
            otherwise = _branches(scope, branch, ahead.body, following)
    return (t.If(head.place, test, then, otherwise),)


def _round(
    scope: Scope, start: t.Expr | None, place: Place, body: Callable[[Scope], t.Body]
) -> t.Body:
    if start is None:
        chosen = t.Read(SEAT, scope.rules.stores.next_player, b.number(1))
        start = b.cond(SEAT, b.op("!=", chosen, b.number(0)), chosen, scope.player or b.number(1))
    player = scope.context.new_player(place)
    return (t.Round(place, player.var, start, body(replace(scope, player=player))),)


def _number(scope: Scope, node: s.Syntax) -> t.Expr:
    return coercion.number(scope, scope.check(node), node.place)


def _zone(scope: Scope, node: s.Syntax) -> t.Expr:
    named = isinstance(node, s.Name) and names.resolve(scope, node.name, node.place, "zone")
    zone = coercion.fit(scope, named or scope.check(node), ZONE, node.place)
    if _is_certain(zone):
        return zone
    fault = t.Fault(node.place, "this is `none`, but a zone is needed here")
    return b.guard(zone.type, zone, 1, len(scope.rules.zones) - 1, fault)


def _is_certain(zone: t.Expr) -> bool:
    """A zone that is worked out from its name cannot be `none`."""
    return (
        _is_certain(zone.body)
        if isinstance(zone, t.Let)
        else isinstance(zone, t.Const | t.Op) and bool(zone.type.names)
    )


def _cards(scope: Scope, node: s.Syntax) -> t.Expr:
    return coercion.cards(scope, scope.check(node), node.place)


def _sentence(scope: Scope, sentence: s.Sentence) -> tuple[t.Body, Scope]:
    place, parts = sentence.place, sentence.parts
    match sentence.verb:
        case "move":
            cards, zone = _cards(scope, parts[0]), _zone(scope, parts[2])
            body = movement.move(scope, cards, zone, place, parts[1] is not None)
            return _shown(scope, cards, body, visibilities(zone) == {"everyone"})
        case "reveal":
            cards = _cards(scope, parts[0])
            audience = names.players(scope, place) if parts[1] is None else scope.check(parts[1])
            values = (coercion.several(cards), coercion.fit(scope, audience, SEATS, place))
            notice = notice_about(cards, place, "reveal", values)
            return _shown(scope, cards, (t.Watched(place, (notice,)),), parts[1] is None)
        case "let":
            return _let(scope, *parts)
        case "roll":
            source = coercion.items(scope.check(parts[0]), parts[0].place)
            item, scope = bind_element(scope, source, parts[1].name, parts[1].place)
            # A card picked at random is shown by what the rules then do with it.
            words = formulas.words(["The roll gives ", item, "."], place)
            told = () if item.type.leaf == CARD else (_say(words, place),)
            return (t.Roll(place, item.var, source), *told), scope
    return _plain(scope, sentence), scope


def _shown(scope: Scope, cards: t.Expr, body: t.Body, to_all: bool) -> tuple[t.Body, Scope]:
    if to_all and isinstance(cards, t.Local) and cards.var.secrecy == t.Secrecy.SECRET:
        cards.var.chosen = True
    return body, movement.made_public(scope, cards) if to_all else scope


def _let(scope: Scope, name: s.Name, node: s.Syntax) -> tuple[t.Body, Scope]:
    value = scope.check(node)
    if isinstance(node, s.Attribute | s.Index) or (
        isinstance(node, s.Name) and node.name not in scope.locals
    ):
        value = coercion.opened(value)
    if isinstance(value, t.Const | t.Local):
        return (), scope.introduce(name.name, name.place, value)
    local = b.local(name.name, value.type, name.place, secrecy(value))
    return (t.Bind(name.place, local.var, value),), scope.introduce(name.name, name.place, local)


def _plain(scope: Scope, sentence: s.Sentence) -> t.Body:
    place, parts, rules = sentence.place, sentence.parts, scope.rules
    match sentence.verb:
        case "draw" | "deal":
            return _draw(scope, sentence)
        case "shuffle":
            target = scope.check(parts[0])
            if target.type.of and target.type.item.kind == "zone":
                item = b.element(target, place)
                return (t.ForEach(place, item.var, target, (t.Shuffle(place, item),)),)
            return (t.Shuffle(place, _zone(scope, parts[0])),)
        case "tell":
            return _tell(scope, sentence)
        case "set" | "add" | "subtract" | "reset":
            return assignment.assign(scope, sentence)
        case "choose":
            return _choose(scope, sentence)
        case "do":
            return do(scope, parts[0], place)
        case "stop" if not scope.in_loop:
            hint = "To finish early, write `end turn` or `end game`, or use `else`."
            raise Mistake(place, "`stop` leaves a loop, and there is none around it here", hint)
        case "stop":
            return (t.Stop(place),)
        case "end_turn" if rules.document.turn is None:
            raise Mistake(
                place, "this game has `play`, and so no turns to end", "`stop` leaves a loop."
            )
        case "end_turn":
            return (t.EndTurn(place),)
        case "fail":
            return (t.Fail(place, " ".join(parts[0].split()[1:])),)
        case "end_game" if parts[0]:
            reason = " ".join(parts[0].split()[1:]).strip('"')
            words = formulas.template(scope, d.Text(reason, place)) if "{" in reason else None
            return (t.EndGame(place, reason, words),)
        case "end_game":
            return (t.EndGame(place, scope.reason or "the rules say so"),)
    store, one = rules.stores.reversed, b.number(1)
    rules.touched.add(store)
    flipped = t.Write(place, store, one, b.negate(t.Read(FLAG, store, one)))
    return (flipped, _say(formulas.words(["The order of play is reversed."], place), place))


def _draw(scope: Scope, sentence: s.Sentence) -> t.Body:
    up_to, amount, source, target = sentence.parts
    place, times = sentence.place, _number(scope, amount)
    once = sentence.verb == "draw" and isinstance(times, t.Const) and times.value == 1
    if not once and not any(isinstance(x, t.Contents) for x in t.walk(_cards(scope, source))):
        hint = "Name the zone, as in `box` or `deck where …`; or use `move top(LIST, N) to …`."
        raise Mistake(source.place, "this list stays the same while cards are drawn from it", hint)

    def one(inner: Scope) -> t.Body:
        cards = coercion.fit(inner, inner.check(source), CARDS, source.place)
        return movement.draw_one(inner, cards, _zone(inner, target), place, bool(up_to), _refill)

    if sentence.verb == "draw":
        return movement.repeated(times, one(scope), place, bool(up_to))
    piles = scope.check(target)
    if piles.type.of and piles.type.item.kind == "zone" and not _is_personal(scope, target):
        pile = b.element(piles, place)
        cards = coercion.fit(scope, scope.check(source), CARDS, source.place)
        each = movement.draw_one(scope, cards, pile, place, bool(up_to), _refill)
        return movement.repeated(times, (t.ForEach(place, pile.var, piles, each),), place)
    if isinstance(piles, t.Const) and piles.type.kind == "zone":
        hint = "For one zone, write `draw N from CARDS to ZONE`."
        raise Mistake(
            target.place, "`deal` goes round the table, and needs a zone per player", hint
        )
    return movement.repeated(times, _round(scope, None, place, one), place)


def _is_personal(scope: Scope, node: s.Syntax) -> bool:
    zone = isinstance(node, s.Name) and scope.rules.document.zones.get(node.name)
    return bool(zone and zone.per)


def _refill(scope: Scope, name: str) -> t.Routine:
    zone = scope.rules.families[name].declared
    return routine(scope, f"when_empty of {name}", zone.name.place, (), [], zone.when_empty)


def _tell(scope: Scope, sentence: s.Sentence) -> t.Body:
    node, _, source = sentence.parts
    place, cards = sentence.place, coercion.several(_cards(scope, source))
    var, test = over_elements(scope, cards, node, condition)
    if not is_face_test(test, var):
        hint = "Test the card's properties against values that everybody knows."
        raise Mistake(node.place, "this test depends on more than the card's face", hint)
    passing = t.Each(CARDS, var, movement.one_of_each(scope), test, None)
    notice = notice_about(cards, place, "tell", (cards, passing))
    return (t.Watched(place, (notice,)),)


def _choose(scope: Scope, sentence: s.Sentence) -> t.Body:
    *listed, mode = sentence.parts
    mode, known = " ".join((mode or "must").split()), scope.rules.document.actions
    for name in listed:
        if name.name not in known and name.name != "pass":
            hint = f"Run a step with `do {name.name}`." * (name.name in scope.rules.document.steps)
            raise Mistake(
                name.place, f"no action `{name.name}`{did_you_mean(name.name, known)}", hint
            )
    actions = [name.name for name in listed] + ["pass"] * mode.endswith("pass")
    scope.context.used.update(("action", name) for name in actions)
    player = scope.seat(sentence.place, "choose")
    chosen: Any = "must" if mode == "or pass" else mode
    return (t.Choose(sentence.place, player, tuple(dict.fromkeys(actions)), chosen),)


def do(scope: Scope, node: s.Syntax, place: Place) -> t.Body:
    owner: s.Syntax | None = None
    nodes: tuple[s.Syntax, ...] = ()
    match node:
        case s.Name():
            name = node
        case s.Attribute(owner=owner, name=name) | s.Call(name=name, owner=owner):
            nodes = node.arguments if isinstance(node, s.Call) else ()
        case _:
            raise Mistake(node.place, "`do` needs the name of a step", "The form is: do STEP")
    values = [scope.check(argument) for argument in nodes]
    subject = scope.check(owner) if owner else None
    steps = scope.rules.document.steps
    if subject and subject.type.kind in ("card", "symbol") and not nodes and name.name not in steps:
        return _effect(scope, coercion.fit(scope, subject, CARD, node.place), name, place)
    if name.name in steps:
        step = steps[name.name]
        scope.context.used.add(("step", name.name))
        player = names.seat_of(scope, subject, node.place) if subject else scope.seat(place, "do")
        parameters = [parameter.value for parameter in step.parameters]
        formulas.require_arity(name.name, parameters, len(values), name.place)
        called = routine(scope, name.name, step.name.place, step.parameters, values, step.body)
        return (t.Do(place, called, (player, *values)),)
    hosts = [host for host, (_, call) in scope.context.hosts.items() if call.result is None]
    if name.name in hosts:
        values = [subject, *values] if subject else values
        return (t.Perform(place, formulas.call_host(scope, name.name, values, name.place)),)
    hint = f"Offer an action with `choose {name.name}`." * (
        name.name in scope.rules.document.actions
    )
    raise Mistake(
        name.place, f"no step `{name.name}`{did_you_mean(name.name, [*steps, *hosts])}", hint
    )


def _effect(scope: Scope, card: t.Expr, name: s.Name, place: Place) -> t.Body:
    rules = scope.rules
    types = rules.document.cards
    # Cards that share their text, through a kind's defaults, share one routine.
    bodies = list(dict.fromkeys(c.effects[name.name] for c in types if name.name in c.effects))
    if not bodies:
        known = {effect for card_type in types for effect in card_type.effects}
        raise Mistake(name.place, f"no card has `{name.name}`{did_you_mean(name.name, known)}")
    scope.context.used.add(("effect", name.name))
    which = [
        0,
        *(bodies.index(c.effects[name.name]) + 1 if name.name in c.effects else 0 for c in types),
    ]
    # Playing out a card's effect shows what card it is.
    held = b.local("card", CARD, place)
    held.var.chosen = True
    branch = b.lookup(NUMBER, tuple(which[number] for number in rules.type_of), held)

    def dispatch(low: int, high: int) -> t.Body:
        if low < high:
            middle = (low + high) // 2
            test = b.op("<=", branch, b.number(middle))
            return (t.If(place, test, dispatch(low, middle), dispatch(middle + 1, high)),)
        if low == 0:
            return ()
        first = types[which.index(low) - 1].name
        title, parameter = f"{first.value}.{name.name}", (d.Text("card", first.place),)
        called = routine(scope, title, first.place, parameter, [held], bodies[low - 1])
        return (t.Do(place, called, (scope.seat(place, "do"), held)),)

    return (t.Bind(place, held.var, card), *dispatch(0, len(bodies)))


def routine(
    scope: Scope,
    name: str,
    place: Place,
    parameters: Sequence[d.Text],
    values: Sequence[t.Expr],
    body: d.Statements,
) -> t.Routine:
    """A list of statements, checked once for each mix of argument types that it is called with."""
    context = scope.context
    shapes = tuple(
        (value.type, secrecy(value), isinstance(value, t.Local) and value.var.chosen)
        for value in values
    )
    key = (name, place, shapes)
    if key not in context.routines:
        if any(type_.depth > 8 for type_, _, _ in shapes):
            raise Mistake(place, f"`{name}` keeps calling itself with ever deeper lists")
        player = context.new_player(place)
        inner, variables = Scope(context, player), [player.var]
        for parameter, (type_, level, chosen) in zip(parameters, shapes, strict=True):
            local = b.local(parameter.value, type_, parameter.place, level)
            local.var.chosen = chosen
            variables.append(local.var)
            inner = inner.introduce(parameter.value, parameter.place, local)
        made = context.routines[key] = t.Routine(name, place, tuple(variables))
        made.body = statements(inner, body)
    return context.routines[key]
