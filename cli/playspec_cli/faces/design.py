"""What each card shows, from its properties and its `look`. Every face is drawn from this."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from playspec import GameData
from playspec_cli.faces.colours import BY_KIND, colour_of
from playspec_cli.faces.symbols import PICTURES

Form = Literal["card", "standard", "tile", "token"]

_FIELD = re.compile(r"\{\s*([^{}\s]+)\s*\}")
_LEADING = ("value", "rank", "number", "cost", "points")
_SUITS = ("clubs", "diamonds", "hearts", "spades")
# A text that is longer than this leaves no room for a picture that is mere ornament.
_LONG_TEXT = 260
_MOST_CHARACTERS, _MOST_STATS = 3000, 4


@dataclass(frozen=True)
class OwnBox:
    """`at` has its left, top, width and height in per cent of the card."""

    at: tuple[int, ...]
    text: str
    image: str
    symbol: str
    fill: str | None
    colour: str | None
    size: int
    align: str


@dataclass(frozen=True)
class Design:
    """Texts still have their marks. Images are paths from the spec's folder.

    A standard card has its rank in `corner`, and its suit in `picture`. A tile has its shapes and
    its terrains' colours in `tile`, as a View gives them.
    """

    name: str
    called: str
    form: Form
    layout: str
    title: str
    corner: str
    corner_name: str
    stats: tuple[str, ...]
    stat_names: tuple[str, ...]
    text: str
    type: str
    picture: str
    colour: str
    art: str
    back: str
    symbols: Mapping[str, str]
    boxes: tuple[OwnBox, ...]
    tile: Mapping[str, Any] = field(default_factory=dict)

    @property
    def images(self) -> list[str]:
        in_boxes = (box.image for box in self.boxes)
        back = "" if colour_of(self.back) else self.back
        named = (self.art, back, *in_boxes, *self.symbols.values())
        return [path for path in named if path and path not in PICTURES]


def designs(about: GameData, box: dict[str, Any]) -> dict[str, Design]:
    """By name, from `Game.to_dict` and `playspec.components`."""
    designer = _Designer(about, box)
    return {name: designer.design(name) for name in designer.cards}


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


class _Designer:
    def __init__(self, about: GameData, box: dict[str, Any]) -> None:
        self.cards = about["cards"]
        self._titles, self._box = about["titles"], box
        self._ranks = {number: name for name, number in about["ranks"].items()}
        groups = dict.fromkeys(map(_group, self.cards.values()))
        self._colours = {x: BY_KIND[at % len(BY_KIND)] for at, x in enumerate(groups)}
        # The numbers that some card's `about` does not mention.
        self._untold = {
            key
            for card in self.cards.values()
            for key, x in card["properties"].items()
            if card["about"] and type(x) is int and x
            if str(abs(x)) not in re.findall(r"\d+", card["about"])
        }
        self._tiles: dict[str, dict[str, Any]] = {}
        for board in box["boards"].values():
            colours = {terrain["name"]: terrain["colour"] for terrain in board["terrains"]}
            kinds = {x: self.cards[x]["kind"] for x in board["faces"] if x in self.cards}
            usual = [kind for kind, _ in Counter(kinds.values()).most_common(1)]
            for name, kind in kinds.items():
                extra = {"colours": colours, "rare": kind not in usual}
                self._tiles[name] = board["faces"][name] | extra

    def design(self, name: str) -> Design:
        card = self.cards[name]
        look, kind, form = card["look"], card["kind"], self._form(name)
        given = {
            key: x for key, x in card["properties"].items() if x is not None and x is not False
        }
        words = [x for x in given.values() if isinstance(x, str)]
        numbers = [key for key, x in given.items() if type(x) is int]
        leads = [key for key in _LEADING if key in numbers] or ([] if card["about"] else numbers)
        lead = next(iter(leads), "")
        figure = str(given.get(lead, ""))

        def said(key: str, default: str) -> str:
            return self._filled(name, look[key]) if key in look else default

        # `red3` is titled `Red`, since its 3 is in the corner.
        title = said("title", capital(card["title"].removesuffix(figure)).strip())
        rest = "" if "stats" in look else self._listed(given, lead, title)
        text = said("text", card["about"] or rest)
        is_styled = not {"corner", "text", "boxes"}.isdisjoint(look)
        untold = [f"{{{key}}}" for key in numbers if key in self._untold and key != lead]
        shown = look.get("stats", () if is_styled or not card["about"] else untold[:_MOST_STATS])
        stats = [(self._filled(name, x), self._caption(x)) for x in shown]
        stats = [each for each in stats if each[0]]
        named = (x for x in (*words, kind, name) if x in PICTURES)
        picture = next(named, "star" if kind == "joker" else "")
        if "symbol" in look:
            picture = self._filled(name, look["symbol"], raw=True)
        corner = said("corner", figure)
        if form == "standard":
            corner, picture = self._ranks.get(given["rank"], str(given["rank"])), given["suit"]
        elif form == "tile" and "symbol" not in look:
            picture = "star" if self._tiles[name]["rare"] else ""
        colours = map(colour_of, [self._filled(name, look.get("colour", ""), raw=True), *words])
        art = self._path(name, look.get("art", ""))
        is_typed = len(self._colours) > 1 and kind not in name
        is_worded = bool(text or stats or art or look.get("type"))
        usual = "text" if len(text) > _LONG_TEXT and not art else "classic"
        return Design(
            name=name,
            called=card["title"],
            form=form,
            layout=look.get("layout", "" if form != "card" else usual if is_worded else "number"),
            title=title,
            corner=corner,
            corner_name=self._caption(look.get("corner", f"{{{lead}}}")),
            stats=tuple(value for value, _ in stats),
            stat_names=tuple(caption for _, caption in stats),
            text=text,
            type=said("type", self._word(kind) if is_typed else "").strip(" -–—·,:/"),
            picture=picture,
            colour=next(filter(None, colours), self._colours[_group(card)]),
            art=art,
            back=self._path(name, look.get("back", "")),
            symbols={str(key): x for key, x in look.get("symbols", {}).items()},
            boxes=tuple(self._own_box(name, box) for box in look.get("boxes", ())),
            tile=self._tiles.get(name, {}),
        )

    def _form(self, name: str) -> Form:
        card = self.cards[name]
        properties = card["properties"]
        if name in self._tiles:
            return "tile"
        is_bare = not (card["about"] or properties or card["look"])
        if self._box["cards"][name]["is_piece"] or (is_bare and self._box["boards"]):
            return "token"
        is_ranked = type(properties.get("rank")) is int and properties.get("suit") in _SUITS
        return "standard" if card["kind"] == "standard" and is_ranked else "card"

    def _own_box(self, name: str, box: dict[str, Any]) -> OwnBox:
        return OwnBox(
            at=tuple(box["at"]),
            text=self._filled(name, box.get("text", "")),
            image=self._path(name, box.get("image", "")),
            symbol=self._filled(name, box.get("symbol", ""), raw=True),
            fill=colour_of(self._filled(name, box.get("fill", ""), raw=True)),
            colour=colour_of(self._filled(name, box.get("colour", ""), raw=True)),
            size=box.get("size", 10),
            align=box.get("align", "center").replace("centre", "center"),
        )

    def _listed(self, given: dict[str, Any], lead: str, title: str) -> str:
        """The properties that neither the corner nor the title shows."""
        return ", ".join(
            self._name(key) if x is True else f"{self._name(key)} {self._word(x)}"
            for key, x in given.items()
            if key != lead and self._word(x).lower() not in title.lower()
        )

    def _filled(self, name: str, template: object, *, raw: bool = False) -> str:
        """`raw` gives names as the spec writes them, and not as people say them."""
        card, text = self.cards[name], str(template)
        if "{" not in text:
            return text
        facts = {"kind": card["kind"], **card["properties"]}
        prose = {"name": name if raw else card["title"], "about": card["about"]}
        prose |= self._box["cards"][name]["figures"]

        def value(found: re.Match[str]) -> str:
            if found[1] in prose:
                return str(prose[found[1]])[:_MOST_CHARACTERS]
            fact = facts.get(found[1])
            return "" if fact is None else str(fact) if raw else self._word(fact)

        text = _FIELD.sub(value, text)[:_MOST_CHARACTERS]
        # A line such as `*{flavour}*` goes if the card has no flavour.
        return "\n".join(x for x in text.split("\n") if x == "*" or x.strip("* "))

    def _path(self, name: str, template: str) -> str:
        """Nothing, if the card lacks a property that the path needs."""
        fields = (self._filled(name, found[0], raw=True) for found in _FIELD.finditer(template))
        return self._filled(name, template, raw=True) if all(fields) else ""

    def _caption(self, template: object) -> str:
        """What a figure is called, if it is just one property or formula."""
        found = _FIELD.fullmatch(str(template))
        return self._name(found[1]) if found else ""

    def _name(self, key: str) -> str:
        return str(self._titles["names"].get(key, key.replace("_", " ")))

    def _word(self, value: object) -> str:
        if isinstance(value, list):
            return ", ".join(map(self._word, value))
        if isinstance(value, bool):
            return "yes" if value else "no"
        text = str(value)
        # What is more than one word is prose, and stays as it was written.
        return str(self._titles["symbols"].get(text, text)) if text.isidentifier() else text


def _group(card: Mapping[str, Any]) -> str:
    return str(card["properties"].get("suit") or card["kind"])
