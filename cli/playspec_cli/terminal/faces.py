"""How cards look in the terminal: their colours, their order in a hand, and their descriptions."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, TypeAlias

from rich.text import Text

from playspec import GameData, LogEntry, printable
from playspec_cli.wording import counted

Json: TypeAlias = dict[str, Any]

BACK = "▒"
_MOST_BACKS = 10
_MOST_IN_ORDER = 14
_MOST_NAMED = 60
_SUIT_SIGNS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
# Black and white ink would vanish on half of all terminals, so those cards are only bold.
_INKS = {
    **{name: name for name in ("red", "green", "yellow", "magenta", "cyan")},
    "clubs": "green",
    "diamonds": "dark_orange",
    "hearts": "red",
    "spades": "dodger_blue1",
    "blue": "dodger_blue1",
    "orange": "dark_orange",
    "purple": "medium_purple",
    "pink": "hot_pink",
    "brown": "orange4",
    "gold": "gold3",
    "grey": "grey58",
    "gray": "grey58",
    "teal": "dark_cyan",
    "navy": "royal_blue1",
    "crimson": "red3",
    "olive": "yellow4",
    "violet": "violet",
    "silver": "grey70",
    "black": "bold",
    "white": "bold",
}
_SPARE_INKS = ("yellow", "cyan", "magenta", "green", "red", "dodger_blue1")
_WORD = re.compile(r"[^\s,;:@#().]+")


def words(name: object) -> str:
    """A name from the spec, as it reads in a sentence."""
    return printable(str(name)).replace("_", " ")


class Faces:
    def __init__(self, game: GameData, *, signs: bool) -> None:
        self.cards = game["cards"]
        self._signs, self._titles = signs, game["titles"]
        titled = {printable(card["title"]): name for name, card in self.cards.items()}
        self._titled = {name: name for name in self.cards} | titled
        self._longest = max((len(title.split()) for title in self._titled), default=1)
        # Titles of several words need more than a space between them.
        self._between = ", " if any(" " in title for title in titled) else " "
        self._ranks = {rank: name for name, rank in game["ranks"].items()}
        self._order = {name: place for place, name in enumerate(self.cards)}
        groups = {name: _group(card) for name, card in self.cards.items()}
        spare = {
            group: _SPARE_INKS[place % len(_SPARE_INKS)]
            for place, group in enumerate(dict.fromkeys(groups.values()))
        }
        self._inks = {name: _ink(card) or spare[groups[name]] for name, card in self.cards.items()}

    def name(self, card: str) -> Text:
        title = self.cards[card]["title"] if card in self.cards else card
        return Text.assemble((printable(title), self._inks.get(card, "")))

    def title(self, sort: str, name: str) -> str:
        """What people call one of the `zones`, `variables`, `symbols` or other `names`."""
        return printable(self._titles[sort].get(name) or words(name))

    def listed(self, cards: Iterable[str | None]) -> Text:
        return self._runs(cards)

    def logged(self, event: LogEntry, style: str = "") -> Text:
        """An event's sentence, or a move's label, with the cards that it names coloured."""
        text = Text(style=style)
        data: Json = dict(event)
        for part in data.get("parts", [{"text": event["text"]}]):
            ink = f"not dim {self._inks[part['card']]}" if "card" in part else ""
            text.append(printable(part["text"]), ink)
        return text

    def within(self, sentence: str, style: str = "") -> Text:
        """Other text, with its cards found by name. `A` and `2` are more often plain words."""
        text = Text(printable(sentence), style)
        spans = [word.span() for word in _WORD.finditer(text.plain)]
        for at, (start, _) in enumerate(spans):
            for _, end in spans[at : at + self._longest]:
                found = text.plain[start:end]
                if found in self._titled and len(found) > 1 and not found.isdecimal():
                    text.stylize(f"not dim {self._inks[self._titled[found]]}", start, end)
        return text

    def place(self, card: str | None) -> int:
        """Where a card stands in a sorted hand; anything else comes last."""
        return self._order.get(card or "", len(self._order))

    def ordered(self, cards: Iterable[str]) -> list[str]:
        return sorted(cards, key=self.place)

    def hand(self, cards: Iterable[str]) -> Text:
        """Sorted as the spec declares them, with a gap between suits."""
        suits = []
        ordered = self.ordered(cards)
        for suit, run in groupby(ordered, lambda card: self.cards[card]["properties"].get("suit")):
            names = list(run)
            sign = f"{_SUIT_SIGNS[suit]} " if self._signs and suit in _SUIT_SIGNS else ""
            suits.append(Text.assemble((sign, self._inks[names[0]]), self._runs(names)))
        return Text("   ").join(suits)

    def pile(self, cards: Sequence[str | None], *, whole: bool = False) -> Text:
        """From bottom to top. Unless `whole`, a long one is tallied or cut."""
        if not any(cards):
            return Text(counted(len(cards))) if cards else Text("empty", "dim")
        shown = self._runs(cards)
        if not whole and sum(1 for _ in groupby(cards)) > _MOST_IN_ORDER:
            tally = Counter(cards)
            if cards[-1] and None not in tally and len(tally) <= min(_MOST_NAMED, len(cards) / 1.5):
                names = [card for card in cards if card]
                shown = self._runs(self.ordered(names), least=2)
                shown += Text.assemble((", on top ", "dim"), self.name(cards[-1]))
            elif len(cards) > _MOST_NAMED:
                shown = Text("… ") + self._runs(cards[-_MOST_NAMED:])
        if len(cards) > _MOST_IN_ORDER or None in cards:
            shown.append(f" ({counted(len(cards))})", "dim")
        return shown

    def hinted(self, cards: Sequence[str | None], hints: Sequence[Json]) -> Text:
        """Each card with its place, and with what everybody has been told about it."""
        parts = []
        for place, (card, hint) in enumerate(zip(cards, hints, strict=True), 1):
            part = Text.assemble((f"#{place}:", "dim"), self.name(card) if card else BACK)
            if told := " ".join(self._told(name, left) for name, left in hint.items()):
                part.append(f"({told})", "dim" if card else "")
            parts.append(part)
        return Text("  ").join(parts)

    def described(self, card: str) -> Text:
        properties = self.cards[card]["properties"]
        facts = [
            f"{self.title('names', name)} {self._value(name, value)}"
            for name, value in properties.items()
            if value not in (None, []) and (value or not self.cards[card]["about"])
        ]
        about = " ".join(self.cards[card]["about"].split())
        return Text(printable(". ".join(filter(None, [", ".join(facts), about]))))

    def _value(self, name: str, value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, list):
            return printable("/".join(value)) or "none"
        if isinstance(value, str):
            return self.title("symbols", value)
        standard = self._ranks.get(value) if name == "rank" and isinstance(value, int) else None
        return printable(str(standard or ("none" if value is None else value)))

    def _told(self, name: str, left: Sequence[object]) -> str:
        every = dict.fromkeys(card["properties"].get(name) for card in self.cards.values())
        gone = [value for value in every if value not in left and value is not None]
        lead, values = ("not ", gone) if 0 < len(gone) < len(left) else ("", left)
        label = f"{words(name)} " if any(isinstance(value, bool) for value in left) else ""
        return label + lead + "/".join(self._value(name, value) for value in values)

    def _runs(self, cards: Iterable[str | None], least: int = 4) -> Text:
        parts = []
        for card, run in groupby(cards):
            count = len(list(run))
            if card is None:
                backs = BACK * count if count <= _MOST_BACKS else f"{BACK}×{count}"
                parts.append(Text(backs, "dim"))
            elif count >= least:
                parts.append(self.name(card).append(f"×{count}"))
            else:
                parts += [self.name(card)] * count
        return Text(self._between).join(parts)


def _group(card: Mapping[str, Any]) -> object:
    properties = card["properties"]
    return properties.get("suit") or properties.get("colour") or card["kind"]


def _ink(card: Mapping[str, Any]) -> str:
    properties, look = card["properties"], card["look"].get("colour", "")
    if look.startswith("{"):
        look = properties.get(look.strip("{}"))
    for given in (look, *map(properties.get, ("suit", "colour", "color"))):
        colour = str(given).lower()
        if colour in _INKS:
            return _INKS[colour]
        if re.fullmatch(r"#([0-9a-f]{3}){1,2}", colour):
            digits = colour[1:] if len(colour) == 7 else "".join(2 * x for x in colour[1:])
            lightness = sum(bytes.fromhex(digits)) / 3
            return f"#{digits}" if 50 < lightness < 215 else "bold"
    return ""
