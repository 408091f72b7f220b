"""Find the statements that could give hidden cards away. Only these are tried out in play."""

from __future__ import annotations

from playspec.errors import Place
from playspec.language import tree as t
from playspec.language.rules import Action, Rules
from playspec.language.secrecy import secrecy


def reads_hidden_cards(action: Action) -> bool:
    tests = [action.when, *(test for test, _ in action.requirements)]
    sources = [argument.source for argument in action.arguments]
    return any(secrecy(part) for part in (*tests, *sources) if part)


def suspects(rules: Rules) -> set[Place]:
    """Each `set`, `say` and `choose` that reads hidden cards, or runs under a test that does."""
    walker = _Walker(rules)
    for routine in (*rules.entries.values(), *(x.routine for x in rules.actions.values())):
        walker.routine(routine, False)
    return walker.found


def _leaves(body: t.Body) -> bool:
    return any(isinstance(statement, t.Stop | t.EndTurn) for statement in body)


class _Walker:
    def __init__(self, rules: Rules) -> None:
        self._actions = rules.actions
        self._seen: set[tuple[t.Routine, bool]] = set()
        self.found: set[Place] = set()

    def routine(self, routine: t.Routine, secret: bool) -> None:
        if (routine, secret) not in self._seen:
            self._seen.add((routine, secret))
            self._body(routine.body, secret)

    def _body(self, body: t.Body, secret: bool) -> None:
        for statement in body:
            suspect = False
            match statement:
                case t.Write(index=index, value=value):
                    suspect = secret or bool(secrecy(value) or secrecy(index))
                case t.Notice(kind="say"):
                    suspect = secret or bool(statement.secrecy)
                case t.Choose(mode=mode, actions=names):
                    hidden = any(reads_hidden_cards(self._actions[name]) for name in names)
                    suspect = secret or (hidden and mode == "if possible")
                case t.If(test=test, then=then, otherwise=otherwise):
                    inner = secret or secrecy(test) == t.Secrecy.SECRET
                    self._body(then, inner)
                    self._body(otherwise, inner)
                    secret = inner if _leaves(then + otherwise) else secret
                case t.ForEach(source=size) | t.Repeat(times=size) | t.Round(start=size):
                    self._body(statement.body, secret or secrecy(size) == t.Secrecy.SECRET)
                case t.Loop(body=inside) | t.Watched(body=inside):
                    self._body(inside, secret)
                case t.Do(routine=routine):
                    self.routine(routine, secret)
            if suspect:
                self.found.add(statement.place)
