"""How a rules sheet says each function of a field, and what it tells of the field."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.physics.field import Field

WORDING = {
    "pieces": "the pieces on the field",
    "on_field": "{piece} [is|is not] on the field",
    "x": "the x of {piece}",
    "y": "the y of {piece}",
    "angle": "the angle of {piece}",
    "stance": "the stance of {piece}",
    "owner": "the owner of {piece}",
    "min_x": "the least x of {area}",
    "max_x": "the greatest x of {area}",
    "min_y": "the least y of {area}",
    "max_y": "the greatest y of {area}",
    "inside": "the pieces whose centre is in {area}",
    "touching": "the pieces that touch {area}",
    "overlapping": "the pieces that overlap {piece}",
    "pieces_at": "the pieces at {x}, {y}",
    "distance": "the distance from {piece} to {other}",
    "distance_to": "the distance from {piece} to {area}",
    "fits": "{piece} [fits|does not fit] in {area} at {x}, {y}",
    "misfit": "why {piece} does not fit",
    "can_topple": "{piece} [has|has no] room to fall towards {angle}",
    "put": "put {piece} at {x}, {y} for {seat}, turned by {angle}, {stance}",
    "lift": "take {piece} off the field",
    "topple": "tip {piece} over towards {angle}",
    "shoot": "shoot {piece}, aimed by {angle}, as hard as {power}",
}


def wording(field: Field) -> dict[str, str]:
    areas = {
        area.name: f"the {area.name} of {{seat}}" if area.seat else f'area "{area.name}"'
        for area in field.areas
    }
    return WORDING | areas


def facts(field: Field) -> Iterator[tuple[str, str]]:
    yield "field", f"{field.length} mm along x and {field.width} mm along y, with walls all round."
    for area in field.areas:
        x, y, _, dx, dy = area.outline[:5]
        span = f"From x {x - dx:g} to {x + dx:g}, and y {y - dy:g} to {y + dy:g}."
        circle = f"A circle at {x:g}, {y:g}, {2 * area.outline.reach:g} mm across."
        yield str(area).removeprefix("the "), circle if area.outline.round else span
