"""A view, drawn: the shared zones, a row for each seat, and the viewer's own cards last."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import TypeAlias

from rich.console import Console
from rich.text import Text

import playspec
from playspec import ViewData, ZoneData
from playspec_cli import common
from playspec_cli.terminal import layout, pictures, states
from playspec_cli.terminal.faces import Faces, words
from playspec_cli.wording import counted

Row: TypeAlias = tuple[Text, dict[str, Text]]

_MOST_EMPTY = _MOST_PLACES = 12
_MOST_EXPLAINED = 12
_SMALL_ZONE = 5
_MENU_HEIGHT = 8


class Display:
    """`seats` says who sits where, if that is known."""

    def __init__(self, console: Console, game: playspec.Game, seats: Sequence[str] = ()) -> None:
        self.console, self.game, self._seats = console, game.to_dict(), seats
        self.faces = Faces(self.game, signs=console.is_terminal)
        # A zone that has held no card whenever the table was drawn is the rules' scratch space.
        self._used: set[str] = set()

    def introduce(self, seed: int | None) -> None:
        game = self.game
        facts = filter(None, [game["credit"], counted(game["players"], "player"), f"seed {seed}"])
        details = common.text(" · ".join(facts).replace("\n", " "), "dim")
        self.say(Text.assemble(common.text(game["name"], "bold"), "  ", details))
        if game["about"]:
            self.say(" ".join(game["about"].split()))

    def say(self, sentence: Text | str, style: str = "") -> None:
        text = sentence if isinstance(sentence, Text) else common.text(sentence, style)
        layout.write(self.console, layout.wrapped(self.console, text))

    def heading(self, title: str) -> None:
        rule = "─" * max(2, min(self.console.width, 72) - len(title) - 4)
        line = Text.assemble(("── ", "dim"), (title, "bold"), (f" {rule}", "dim"))
        layout.write(self.console, [Text(), line])

    def draw(
        self, view: ViewData, moves: Sequence[playspec.MoveBuilder] = (), news: Sequence[Text] = ()
    ) -> None:
        """`news` has been told, and is told again if a picture pushes it off the screen."""
        zones = self._worth_showing(view)
        apart = [zone for zone in zones if zone["per"] and self._stands_apart(zone, view)]
        apart.sort(key=lambda x: (mine := self._owns(x, view), mine and x["visible"] == "owner"))
        shared = [
            self._labelled(x, view) for x in _empty_runs_joined(zones, self.title) if not x["per"]
        ]
        blocks = [
            [*layout.labelled(self.console, shared), *self._variables(view)],
            self._grid(list(self._rows("team", view, zones, apart))),
            self._grid(list(self._rows("player", view, zones, apart))),
            self._explanations(view, zones, moves),
            list(layout.labelled(self.console, [self._labelled(zone, view) for zone in apart])),
        ]
        if picture := pictures.draw(self.console, view, moves):
            room = self.console.height - _MENU_HEIGHT - len(picture)
            if not self.console.is_terminal or room >= len(news) + sum(map(len, blocks)) + 4:
                blocks = [picture, *blocks]
            elif room >= 0:
                blocks = [*blocks, list(news), picture]
            else:
                blocks = [picture, list(news), *blocks]
        lines = [line for block in blocks if block for line in (Text(), *block)]
        layout.write(self.console, lines[1:])

    def conclude(self, view: ViewData) -> None:
        """The last table, why the game ended, the scores and who won."""
        self.heading("Game over")
        self.draw({**view, "scores": None})
        self.console.print()
        self.say(f"The game is over: {view['reason']}.")
        rows = [
            [self._seat(seat, view), Text(counted(score, "point"))]
            for seat, score in enumerate(view["scores"] or (), 1)
        ]
        for seat, line in enumerate(layout.aligned(rows)):
            layout.write(self.console, [Text("  ") + line, *self._score_parts(view, seat)])
        self.say(_verdict(view), "bold")

    def _score_parts(self, view: ViewData, at: int) -> Iterator[Text]:
        everybody = view.get("score_parts", [])
        telling = {x["title"] for parts in everybody for x in parts if x["points"]}
        parts = [x for x in everybody[at] if x["title"] in telling] if everybody else []
        titles = [playspec.printable(part["title"]) for part in parts]
        width = max(map(len, titles), default=0)
        for title, part in zip(titles, parts, strict=True):
            lead = Text(f"      {title:<{width}} {part['points']:>5}  ")
            yield from layout.wrapped(self.console, self.faces.hand(part.get("cards", ())), lead)

    def title(self, zone: ZoneData) -> str:
        title = self.faces.title("zones", zone["name"])
        return f"{title} {zone['index']}" if zone["index"] else title

    def question(self, view: ViewData) -> None:
        """Why the viewer is asked, and what."""
        prompt = view.get("prompt")
        lines = [(prompt["why"], "yellow"), (prompt["text"], "bold")] if prompt else []
        for number, (text, style) in enumerate(x for x in lines if x[0]):
            layout.write(self.console, [Text()] * (not number))
            self.say(self.faces.within(text, style))

    def look_up(self, view: ViewData, name: str) -> bool:
        """Show the zones or the card of that name in full. False if there is none."""
        wanted = words(name).casefold()
        rows = [
            self._labelled(zone, view, whole=True)
            for zone in view["zones"]
            if wanted in (words(zone["name"]).casefold(), words(zone["key"]).casefold())
            or wanted
            in (self.title(zone).casefold(), self.faces.title("zones", zone["name"]).casefold())
        ]
        rows += [
            (self.faces.name(card), self.faces.described(card))
            for card, face in self.faces.cards.items()
            if wanted in (words(card).casefold(), words(face["kind"]).casefold(), "cards")
            or wanted == face["title"].casefold()
        ]
        layout.write(self.console, layout.labelled(self.console, rows))
        return bool(rows)

    def _worth_showing(self, view: ViewData) -> list[ZoneData]:
        zones = states.joined_cells(self._stacked(view["zones"]))
        filled = {zone["name"] for zone in zones if zone["cards"]}
        self._used |= filled - {"box"}
        sizes = Counter((zone["name"], zone["owner"]) for zone in zones)
        drawn = pictures.zones_drawn(view) | {
            name for name, x in self.game["zones"].items() if x["look"].get("layout") == "hidden"
        }

        def shown(zone: ZoneData) -> bool:
            if zone["cards"]:
                return True
            if zone["index"]:
                return sizes[zone["name"], zone["owner"]] <= _MOST_EMPTY and (
                    not zone["per"] or zone["name"] in filled
                )
            return zone["name"] in (filled if zone["per"] else self._used)

        return [zone for zone in zones if zone["name"] not in drawn and shown(zone)]

    def _stacked(self, zones: list[ZoneData]) -> list[ZoneData]:
        """A zone that `covers` another takes in its cards, as a column of a patience does."""
        by_place = {(zone["name"], zone["owner"], zone["index"]): zone for zone in zones}
        for name, owner, index in list(by_place):
            covered = self.game["zones"][name]["look"].get("covers", "")
            top, under = by_place.get((name, owner, index)), by_place.get((covered, owner, index))
            if top and under and covered != name:
                by_place[name, owner, index] = {**top, "cards": under["cards"] + top["cards"]}
                if "states" in top or "states" in under:
                    below, above = (
                        x.get("states") or [{} for _ in x["cards"]] for x in (under, top)
                    )
                    by_place[name, owner, index]["states"] = below + above
                del by_place[covered, owner, index]
        return list(by_place.values())

    def _owns(self, zone: ZoneData, view: ViewData) -> bool:
        if zone["per"] == "team" and zone["owner"]:
            return view["seat"] in self.game["teams"][zone["owner"] - 1]
        return bool(zone["per"]) and zone["owner"] == view["seat"]

    def _stands_apart(self, zone: ZoneData, view: ViewData) -> bool:
        """The viewer's hand gets a line of its own, and so does each hand that is held outwards."""
        mine = zone["visible"] == "owner" and self._owns(zone, view)
        wide = zone["visible"] == "others" or states.has_more_to_show(zone)
        return bool(zone["cards"]) and (mine or wide)

    def _labelled(
        self, zone: ZoneData, view: ViewData, *, whole: bool = False
    ) -> tuple[Text, Text]:
        label, mine = self.title(zone), self._owns(zone, view)
        if zone["per"]:
            owner = f"{'Team' if zone['per'] == 'team' else 'Seat'} {zone['owner']}'s"
            label = f"{'Your' if mine else owner} {label}"
        title = Text(label, "bold" if mine else "")
        if states.has_more_to_show(zone) and "hints" not in zone:
            room = self.console.width - min(len(label) + 8, self.console.width // 3)
            return title, states.StateDrawing(self.faces, view).zone(zone, room)
        return title, self._cards(zone, whole=whole)

    def _cards(self, zone: ZoneData, *, whole: bool = False) -> Text:
        cards = zone["cards"]
        by_place = zone["visible"] == "others" or (whole and "hints" in zone)
        if cards and by_place and (whole or len(cards) <= _MOST_PLACES):
            return self.faces.hinted(cards, zone.get("hints") or [{}] * len(cards))
        if cards and all(cards) and zone["visible"] == "owner":
            return self.faces.hand(filter(None, cards))
        if zone["name"] == "box" and not whole and len(set(cards)) > _SMALL_ZONE:
            return Text(counted(len(cards)))
        if zone["name"] == "box" and cards:
            return self.faces.hand(filter(None, cards))
        return self.faces.pile(cards, whole=whole)

    def _variables(self, view: ViewData) -> list[Text]:
        parts = [
            Text.assemble(
                (f"{self.faces.title('variables', variable['name'])} ", "dim"),
                _value(variable["value"], variable["text"]),
            )
            for variable in view["variables"]
            if "idle" not in variable
            if not variable["per"] and (variable["value"] is not None or "hidden" in variable)
        ]
        return list(layout.flowed(parts, self.console.width).split()) if parts else []

    def _seat(self, seat: int, view: ViewData) -> Text:
        notes = ["you"] if seat == view["seat"] else list(self._seats[seat - 1 : seat])
        notes += [f"team {n}" for n, team in enumerate(self.game["teams"], 1) if seat in team]
        notes += ["out"] * (seat in view["out"])
        name = (f"Seat {seat}", "bold" if seat == view["seat"] else "")
        return Text.assemble(name, (f" ({', '.join(notes)})" if notes else "", "dim"))

    def _rows(
        self, per: str, view: ViewData, zones: list[ZoneData], apart: list[ZoneData]
    ) -> Iterator[Row]:
        variables = [variable for variable in view["variables"] if variable["per"] == per]
        repeated = any(
            self.game["variables"][x["name"]]["is_score"]
            for x in view["variables"]
            if x["name"] in self.game["variables"]
        )
        scores = view["scores"] if per == "player" and not repeated else None
        in_grid = {zone["name"] for zone in zones if zone["per"] == per and zone not in apart}
        for owner in range(1, (len(self.game["teams"]) if per == "team" else view["players"]) + 1):
            cells = {
                self.title(zone): Text(counted(len(zone["cards"])))
                if zone in apart
                else self._cards(zone)
                if zone["cards"]
                else Text()
                for zone in zones
                if zone["name"] in in_grid and zone["owner"] == owner
            }
            cells |= {
                self.faces.title("variables", x["name"]): _value(x["value"], x["text"])
                for x in variables
                if x["owner"] == owner and "idle" not in x
            }
            if scores:
                cells["score"] = Text(str(scores[owner - 1]))
            yield Text(f"Team {owner}") if per == "team" else self._seat(owner, view), cells

    def _grid(self, rows: list[Row]) -> list[Text]:
        """Columns where they fit; else each row flows on by itself."""
        every = dict.fromkeys(title for _, cells in rows for title in cells)
        titles = [title for title in every if any(cells.get(title) for _, cells in rows)]
        if not titles:
            return []
        head = [Text(), *(Text(title, "dim") for title in titles)]
        body = [[x, *(cells.get(key) or Text("-", "dim") for key in titles)] for x, cells in rows]
        lines = layout.aligned([head, *body])
        if max(line.cell_len for line in lines) <= self.console.width:
            return lines
        room = self.console.width - max(label.cell_len for label, _ in rows) - 2
        flowing = [(label, layout.flowed(_titled(cells), room)) for label, cells in rows]
        return list(layout.labelled(self.console, flowing))

    def _explanations(
        self, view: ViewData, zones: list[ZoneData], moves: Iterable[playspec.MoveBuilder]
    ) -> list[Text]:
        """The text of the cards that matter now: own ones, those on offer, and lone ones."""
        if view["over"]:
            return []
        hands = [x for x in zones if x["visible"] == "owner" and self._owns(x, view)]
        small = [x for x in zones if not x["per"] and len(set(x["cards"])) <= _SMALL_ZONE]
        small += [x for x in zones if self.game["zones"][x["name"]].get("in_play")]
        names = [
            *(card for zone in hands for card in zone["cards"]),
            *(option.card for move in moves for option in move.chosen),
            *(card for zone in small if zone["name"] != "box" for card in zone["cards"]),
        ]
        rows = [
            (self.faces.name(name), common.text(" ".join(about.split()), "dim"))
            for name in dict.fromkeys(names)
            if name and (about := self.faces.cards[name]["about"])
        ]
        return list(layout.labelled(self.console, rows[:_MOST_EXPLAINED]))


def _empty_runs_joined(
    zones: list[ZoneData], title: Callable[[ZoneData], str]
) -> Iterator[ZoneData]:
    for (_, empty), group in groupby(zones, lambda zone: (zone["name"], not zone["cards"])):
        run = list(group)
        if empty and len(run) > 2:
            run = [{**run[0], "name": f"{title(run[0])}-{run[-1]['index']}", "index": None}]
        yield from run


def _titled(cells: dict[str, Text]) -> Iterator[Text]:
    return (Text.assemble((f"{title} ", "dim"), cell) for title, cell in cells.items() if cell)


def _value(value: object, text: str) -> Text:
    if isinstance(value, bool):
        return Text("yes" if value else "no")
    return Text("" if value is None and text != "?" else playspec.printable(text))


def seats_in_words(seats: Sequence[int], viewer: int | None) -> str:
    """`You`, `Seat 2`, or `You and seats 2 and 3`."""
    *rest, last = [str(seat) for seat in seats if seat != viewer] or [""]
    others = f"seats {', '.join(rest)} and {last}" if rest else last and f"seat {last}"
    return " and ".join(filter(None, ["you" * (viewer in seats), others])).capitalize()


def _verdict(view: ViewData) -> str:
    winners = view["winners"]
    if not winners:
        return "A game that is cut short has no winner." if view["cut_short"] else "Nobody wins."
    who = seats_in_words(winners, view["seat"])
    verb = "wins" if len(winners) == 1 and view["seat"] not in winners else "win"
    return f"{who} {verb}{'!' if view['seat'] in winners else '.'}"
