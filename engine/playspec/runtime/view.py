"""A View: all that one viewer may see of a position, and nothing else."""

from __future__ import annotations

from copy import deepcopy
from typing import Any

from playspec.program.program import CUT_SHORT, ENDING, MOVER, MOVES, REASON
from playspec.runtime.machine import Machine
from playspec.runtime.witness import Witness


class View:
    """A snapshot, which later moves do not change."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data

    @property
    def seat(self) -> int | None:
        seat: int | None = self._data["seat"]
        return seat

    def to_dict(self, since: int = 0) -> dict[str, Any]:
        """Plain JSON data. `since` leaves out that many events from the start of the log."""
        log = [_fresh(event) for event in self._data["log"][since:]]
        return {**deepcopy({**self._data, "log": None}), "log": log}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._data == other._data


def _fresh(event: dict[str, Any]) -> dict[str, Any]:
    return {key: deepcopy(x) if isinstance(x, list | dict) else x for key, x in event.items()}


def reason(machine: Machine) -> str | None:
    ending, program = machine.m[ENDING], machine.engine.program
    if ending == CUT_SHORT:
        return f"cut short at the limit of {program.rules.document.max_moves:,} moves"
    return (machine.m[REASON] or program.endings[ending]) if ending > 0 else None


def winners(machine: Machine) -> list[int]:
    rules = machine.engine.rules
    won = machine.engine.program.addresses[rules.stores.won]
    return [seat for seat in range(1, rules.players + 1) if machine.m[won + seat]]


def look(machine: Machine, witness: Witness, viewer: int) -> View:
    engine, m = machine.engine, machine.m
    rules, naming, addresses = engine.rules, engine.naming, engine.program.addresses
    seats, over = range(1, rules.players + 1), m[ENDING] > 0 or m[ENDING] == CUT_SHORT
    scored = "score" in rules.measures and (over or rules.open_scores or viewer == naming.referee)
    variables = [
        {
            "name": store.name,
            "per": store.per,
            "owner": owner if store.per else None,
            "value": naming.plain(m[addresses[store] + owner], store.type),
            "text": naming.phrase(m[addresses[store] + owner], store.type),
        }
        for store in rules.variables.values()
        if store.shown
        for owner in range(1, store.size + 1)
    ]
    data = {
        "game": rules.document.name,
        "players": rules.players,
        "seat": viewer if viewer in seats else None,
        "to_move": m[MOVER] or None,
        "active": m[addresses[rules.stores.active] + 1] if "turn" in rules.entries else None,
        "out": [seat for seat in seats if m[addresses[rules.stores.out] + seat]],
        "moves_made": m[MOVES],
        "over": over,
        "cut_short": m[ENDING] == CUT_SHORT,
        "reason": reason(machine),
        "winners": winners(machine),
        "scores": [int(machine.call("score", seat)) for seat in seats] if scored else None,
        "zones": [_zone(machine, witness, viewer, zone) for zone in range(1, len(rules.zones))],
        "variables": variables,
        **{name: part.view(machine.data[name]) for name, part in rules.extensions.items()},
        "log": witness.journal.logs[viewer][:],
    }
    return View(data)


def _zone(machine: Machine, witness: Witness, viewer: int, zone: int) -> dict[str, Any]:
    naming, cards = machine.engine.naming, machine.z[zone]
    slot = naming.rules.zones[zone]
    shown = [machine.sees(viewer, x) or witness.face_up.get(x, 0) >> viewer & 1 for x in cards]
    data: dict[str, Any] = {
        "key": naming.zone_keys[zone],
        "name": slot.family.name,
        "per": slot.family.declared.per,
        "owner": slot.owner,
        "index": slot.index,
        "visible": slot.family.declared.visible,
        "cards": [naming.card_names[x] if up else None for x, up in zip(cards, shown, strict=True)],
    }
    if any(card in witness.hints for card in cards):
        data["hints"] = [naming.narrowed(witness.hints.get(card, -1)) for card in cards]
    return data
