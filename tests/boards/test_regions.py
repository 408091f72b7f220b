"""The regions that are kept up to date, against a flood fill of the finished picture."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import playspec
from playspec.boards import build
from playspec.language.extension import Setting
from playspec.spec import read_document

REFERENCE = Path(__file__).parents[3] / "shared" / "carcassonne" / "tiles.json"
# Where each side lies on a tile that is four units wide, from its middle.
POINTS = {
    "NNW": (-1, 2),
    "N": (0, 2),
    "NNE": (1, 2),
    "ENE": (2, 1),
    "E": (2, 0),
    "ESE": (2, -1),
    "SSE": (1, -2),
    "S": (0, -2),
    "SSW": (-1, -2),
    "WSW": (-2, -1),
    "W": (-2, 0),
    "WNW": (-2, 1),
}


class Bench:
    """The boards of a bundled spec, with three copies of each tile and no game round them."""

    def __init__(self, name):
        document = read_document(playspec.bundled_specs()[name])
        self.cards = dict(enumerate([c for c in document.cards if "tile" in c.extras] * 3, 1))
        self.extension = build(Setting(document, document.sections["boards"], 2, self.cards, None))
        self.functions = {function.name: function.run for function in self.extension.functions}
        self.data = self.extension.start()

    def __getattr__(self, name):
        return lambda *arguments: self.functions[name](SimpleNamespace(data=self.data), *arguments)

    def board(self):
        (board,) = self.extension.view(self.data).values()
        return board


def points(tile, part):
    for side in part["sides"]:
        x, y = POINTS[side]
        for _ in range(tile["rotation"] // 90):
            x, y = y, -x
        yield 4 * tile["x"] + x, 4 * tile["y"] + y


def painted(board):
    """The parts that reach each point, as (tile's index, part's index, terrain)."""
    at = {}
    for number, tile in enumerate(board["tiles"]):
        for index, part in enumerate(board["faces"][tile["card"]]["parts"]):
            for point in list(points(tile, part)) or [("inside", number, index)]:
                at.setdefault(point, set()).add((number, index, part["terrain"]))
    return at


def flooded(board):
    """Each region's terrain, the tile of each of its parts, and whether it is closed."""
    at = painted(board)
    regions = []
    for parts in at.values():
        met = [region for region in regions if region & parts]
        regions = [region for region in regions if not region & parts] + [parts.union(*met)]
    loose = set().union(*(p for point, p in at.items() if len(p) == 1 and point[0] != "inside"))
    return sorted(
        (min(region)[2], sorted(part[0] for part in region), not region & loose)
        for region in regions
    )


def by_brute_force(board, card):
    at = {point: min(parts)[2] for point, parts in painted(board).items()}
    taken = {(tile["x"], tile["y"]) for tile in board["tiles"]}
    near = {(x + dx, y + dy) for x, y in taken for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0))}
    return {
        (x, y, rotation)
        for x, y in (near - taken or {(0, 0)})
        for rotation in (0, 90, 180, 270)
        if all(
            at.get(point, part["terrain"]) == part["terrain"]
            for part in board["faces"][card]["parts"]
            for point in points({"x": x, "y": y, "rotation": rotation}, part)
        )
    }


@pytest.mark.parametrize("name", ["carcassonne", "skerries"])
def test_placements_and_regions_agree_with_brute_force(name):
    bench = Bench(name)

    @settings(max_examples=25, derandomize=True, deadline=None, database=None)
    @given(st.permutations(list(bench.cards)), st.randoms(use_true_random=True))
    def check(order, rng):
        bench.data = bench.extension.start()
        laid = []
        for card in order[:25]:
            legal = by_brute_force(bench.board(), bench.cards[card].name.value)
            listed = [
                (x, y, rotation)
                for x in bench.columns(card)
                for y in bench.rows(card, x)
                for rotation in bench.rotations(card, x, y)
            ]
            assert listed == sorted({(x, y, bench.usual_rotation(card, r)) for x, y, r in legal})
            if legal:
                # Near the middle, tiles meet on several sides and regions close.
                bench.lay(card, *min(legal, key=lambda p: abs(p[0]) + abs(p[1]) + 2 * rng.random()))
                laid.append(card)
        assert flooded(bench.board()) == sorted(
            (bench.terrain(r), [laid.index(tile) for tile in bench.parts(r)], bench.closed(r))
            for r in bench.all_regions()
        )

    check()


@pytest.mark.skipif(not REFERENCE.exists(), reason="../shared/carcassonne is absent")
def test_each_field_touches_the_cities_of_the_reference_set():
    bench = Bench("carcassonne")
    for card, tile in enumerate(json.loads(REFERENCE.read_text()), 1):
        bench.data = bench.extension.start()
        bench.lay(card, 0, 0, 0)
        cities = [bench.region_at(card, "city", city["sides"][0]) for city in tile["cities"]]
        for field in tile["fields"]:
            touched = bench.touching(bench.region_at(card, "field", field["halves"][0]))
            assert set(touched) & set(cities) == {cities[index] for index in field["cities"]}


def test_a_region_keeps_its_pieces_as_it_grows():
    bench = Bench("carcassonne")
    first, second, third = (n for n, card in bench.cards.items() if card.name.value == "B")
    bench.lay(first, 0, 0, 0)
    bench.lay(second, 1, 0, 0)
    field = bench.region_at(second, "field", None)
    bench.put(5, 2, second, "field", "E")
    bench.lay(third, 1, 1, 0)
    assert bench.tiles(field) == [first, second, third]
    assert (bench.openings(field), bench.pieces(field), bench.holder(5)) == (8, [5], 2)
    assert (bench.column(third), bench.row(third)) == (1, 1)
    assert (bench.beside(first), bench.around(first)) == ([second], [third, second])
