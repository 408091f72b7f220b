"""How a rules sheet says each board function, and what it tells of the boards and tiles."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from playspec.boards.faces import Board, Face

WORDING = {
    "columns": "the columns where {tile} fits",
    "rows": "the rows where {tile} fits in column {x}",
    "rotations": "the ways in which {tile} fits at {x}, {y}",
    "usual_rotation": "{tile} turned by {rotation}",
    "fits": "{tile} [fits|does not fit] at {x}, {y}, turned by {rotation}",
    "misfit": "why {tile} does not fit",
    "lay": "lay {tile} at {x}, {y}, turned by {rotation}",
    "column": "the column of {tile}",
    "row": "the row of {tile}",
    "beside": "the tiles beside {tile}",
    "around": "the tiles round {tile}",
    "terrains": "the terrains of {tile}",
    "sides": "the sides at which {tile} has {terrain}",
    "usual_side": "side {side} of {tile}",
    "region_at": "the region of {terrain} at {side} of {tile}",
    "missing": "why {tile} has no such part",
    "regions": "the regions on {tile}",
    "all_regions": "all regions",
    "occupied": "the regions that hold a piece",
    "terrain": "the terrain of {region}",
    "parts": "the parts of {region}",
    "tiles": "the tiles of {region}",
    "openings": "the number of open ends of {region}",
    "closed": "{region} [is|is not] closed",
    "marks": "the number of {mark} marks in {region}",
    "touching": "the regions next to {region}",
    "describe": "{region}",
    "pieces": "the pieces on {region}",
    "holder": "the holder of {piece}",
    "put": "put {piece} on {terrain} at {side} of {tile}, for {seat}",
    "lift": "take {piece} off the board",
}


def facts(boards: Sequence[Board], faces: Mapping[str, Face]) -> Iterator[tuple[str, str]]:
    for board in boards:
        meeting = [f"{edge} meets {mate}" for edge, mate in board.mates.items()]
        yield board.name, f"A grid of square tiles. Where two touch, {', '.join(meeting)}."
    for name, face in faces.items():
        parts = ", ".join(" with ".join([part.terrain, *part.marks]) for part in face.parts)
        yield f"tile {name}", f"Edges from north, clockwise: {', '.join(face.edges)}. Has: {parts}."
