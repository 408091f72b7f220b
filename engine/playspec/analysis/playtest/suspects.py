"""Find the statements that could give hidden cards away. Only these are tried out in play."""

from __future__ import annotations

from playspec.errors import Place
from playspec.language import notices
from playspec.language import tree as t
from playspec.language.rules import Rules
from playspec.language.secret_flow import SecretFlow, reads_hidden_cards


def _is_noticed(statement: t.Stmt) -> bool:
    if isinstance(statement, t.Write):
        return statement.store.visible == "everyone"
    return not (isinstance(statement, notices.Reveal | notices.Show) and statement.secretly)


def suspects(rules: Rules, flow: SecretFlow) -> set[Place]:
    """Each statement that tells of something hidden, or runs under a test of hidden cards."""
    found = set()
    for statement in filter(_is_noticed, flow.runs_secretly):
        if isinstance(
            statement,
            t.Write | t.Choose | notices.Say | notices.Reveal | notices.Moving | notices.Show,
        ) or (isinstance(statement, t.Move) and (statement.swapped or statement.at)):
            found.add(statement.place)
    for statement in filter(_is_noticed, flow.reads_secrets):
        match statement:
            case t.Write() | t.Choose() | t.Roll() | notices.Say():
                found.add(statement.place)
            case (
                notices.Reveal(seats=part)
                | notices.Show(seats=part)
                | notices.RevealWhether(passing=part)
            ):
                found |= {statement.place} if part in flow.secret_operands else set()
            case _:
                pass
    for choose in flow.questions:
        hidden = any(reads_hidden_cards(rules.actions[name]) for name in choose.actions)
        if hidden and choose.mode == "if possible":
            found.add(choose.place)
    return found


def markings(flow: SecretFlow) -> set[Place]:
    """Those that mark a card or point at it, and so show where it lies just then."""
    writes = (x for x in flow.reads_secrets if isinstance(x, t.Write) and _is_noticed(x))
    return {x.place for x in writes if "card" in (x.store.per, x.store.type.kind)}
