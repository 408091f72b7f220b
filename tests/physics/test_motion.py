"""The simulation against the textbook, and its geometry against Pymunk's."""

import random
from dataclasses import replace
from itertools import combinations, pairwise
from math import atan2, cos, degrees, hypot, radians, sin, sqrt, tan

import pymunk
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from playspec.physics import motion
from playspec.physics.field import GRAVITY, MAX_STEPS, Field, Piece, Placed, outline
from playspec.physics.geometry import box, disc
from playspec.physics.shot import shoot

BLOCK = Piece("block", 75, 25, height=15, mass=18, friction=0.33, topples_at=300)
HEAVY = replace(BLOCK, name="heavy", mass=54)
PUCK = Piece("puck", 50, 50, round=True, mass=30, friction=0.15)
TABLE = Field(1200, 600, 0.5, 0.5, 2300, 0, (), {1: BLOCK, 2: PUCK, 3: HEAVY})
HALL = replace(TABLE, length=8000, width=4000)


def at(x, y, angle=0, upright=False):
    return Placed(x, y, angle, upright, 1)


def after(field, scene, angle, speed):
    """Where each piece ends when the first is struck: None if it left the field."""
    ends = [placed for _, placed in scene]
    for track in shoot(field, scene, 0, angle, speed):
        _, x, y, turned, upright = track["keys"][-1]
        ends[track["piece"]] = None if track["off"] else at(x, y, turned % 360, bool(upright))
    return ends


def speed_from_slide(piece, distance):
    return sqrt(2 * piece.friction * GRAVITY * distance)


def as_pymunk(piece, placed):
    body = pymunk.Body(1, 1)
    body.position, body.angle = (placed.x, placed.y), radians(placed.angle)
    if piece.round:
        shape = pymunk.Circle(body, piece.width / 2)
    else:
        shape = pymunk.Poly.create_box(body, piece.footprint(placed.upright))
    shape.cache_bb()
    return shape, body


def depth(one, two):
    """How far two shapes cut into each other, by Pymunk's own collision test."""
    if not one.bb.intersects(two.bb):
        return 0
    try:
        return max((abs(point.distance) for point in one.shapes_collide(two).points), default=0)
    except AssertionError:  # Some releases assert that there is a contact.
        return 0


@pytest.mark.parametrize("speed", [500, 1000, 2300, 4000])
@pytest.mark.parametrize("piece", [PUCK, BLOCK], ids=["puck", "block"])
@pytest.mark.parametrize("angle", [0, 17])
def test_a_lone_piece_stops_after_v_squared_over_two_mu_g(piece, speed, angle):
    (end,) = after(HALL, [(piece, at(200, 200))], angle, speed)
    expected = speed**2 / (2 * piece.friction * GRAVITY)
    assert hypot(end.x - 200, end.y - 200) == pytest.approx(expected, rel=0.03)
    assert degrees(atan2(end.y - 200, end.x - 200)) == pytest.approx(angle, abs=1)


@pytest.mark.parametrize("target", [BLOCK, HEAVY, replace(PUCK, mass=20)], ids=lambda p: p.name)
@pytest.mark.parametrize("speed", [1500, 1700, 1900, 2100, 2300])
def test_a_head_on_hit_keeps_momentum(target, speed):
    touch = 500 - 25 - target.width / 2
    puck, struck = after(HALL, [(PUCK, at(400, 2000)), (target, at(500, 2000, 90))], 0, speed)
    before = sqrt(speed**2 - speed_from_slide(PUCK, touch - 400) ** 2)
    puck_speed = speed_from_slide(PUCK, max(0, puck.x - touch))
    struck_speed = speed_from_slide(target, struck.x - 500)
    momentum = PUCK.mass * puck_speed + target.mass * struck_speed
    assert momentum == pytest.approx(PUCK.mass * before, rel=0.03)
    textbook = (1 + HALL.bounce) * PUCK.mass / (PUCK.mass + target.mass) * before
    assert struck_speed == pytest.approx(textbook, rel=0.03)


@pytest.mark.parametrize("bounce", [0.3, 0.5, 0.9])
@pytest.mark.parametrize("incidence", [20, 45, 70])
def test_a_bank_shot_leaves_at_the_angle_that_its_bounce_implies(bounce, incidence):
    hall = replace(HALL, wall_bounce=bounce)
    (end,) = after(hall, [(PUCK, at(200, 225))], -incidence, 3000)
    contact = 200 + 200 / tan(radians(incidence))
    expected = degrees(atan2(bounce * sin(radians(incidence)), cos(radians(incidence))))
    assert degrees(atan2(end.y - 25, end.x - contact)) == pytest.approx(expected, rel=0.03)


def test_a_blow_off_centre_spins_a_block_away_from_the_blow():
    def turn(offset):
        scene = [(PUCK, at(400, 2000 + offset)), (BLOCK, at(500, 2000, 90))]
        return shoot(HALL, scene, 0, 0, 1200)[1]["keys"][-1][3] - 90

    assert turn(0) == 0
    assert turn(30) < -45
    assert turn(-30) > 45


def crowd(rng, puck):
    """A puck and 24 blocks, packed into the middle so that shots set off long chains."""
    scene = []
    for piece in [puck, *[BLOCK] * 20, *[HEAVY] * 4]:
        while True:
            upright = piece is not puck and rng.random() < 0.3
            placed = at(rng.randint(0, 650), rng.randint(0, 600), rng.randrange(360), upright)
            if TABLE.has_room(outline(piece, placed), (outline(*item) for item in scene)):
                scene.append((piece, placed))
                break
    return scene


def test_after_a_thousand_shots_no_piece_is_outside_the_walls_or_inside_another():
    rng = random.Random(1)
    moved = 0
    for _ in range(50):
        scene = crowd(rng, PUCK)
        # Each shot starts from the last one's result, which jams blocks against the walls.
        for _ in range(20):
            ends = after(TABLE, scene, rng.uniform(0, 360), rng.uniform(1500, 4000))
            changed = {n for n, end in enumerate(ends) if end != scene[n][1]}
            moved += len(changed)
            scene = [(piece, end) for (piece, _), end in zip(scene, ends, strict=True)]
            shapes = [as_pymunk(*item) for item in scene]
            for shape, _ in shapes:
                assert pymunk.BB(-0.001, -0.001, 1200.001, 600.001).contains(shape.bb)
            for a, b in combinations(range(len(scene)), 2):
                if a in changed or b in changed:
                    assert depth(shapes[a][0], shapes[b][0]) < 0.001
    assert moved > 3000


@pytest.mark.parametrize("start", range(100, 104))
@pytest.mark.parametrize("striker", [PUCK, replace(BLOCK, mass=1000)], ids=["puck", "block"])
def test_the_fastest_shot_passes_through_no_block_and_no_wall(striker, start):
    thin = replace(BLOCK, mass=100_000, topples_at=20_000)
    scene = [(striker, at(start, 300)), (thin, at(600, 300, 0, True))]
    keys = shoot(TABLE, scene, 0, 0, 20_000)[0]["keys"]
    turn = next(n for n in range(1, len(keys)) if keys[n][1] < keys[n - 1][1])
    assert 540 < keys[turn - 1][1] < 580
    assert all(0 < x < 1200 and 0 < y < 600 for _, x, y, _, _ in keys)


def test_a_shot_that_never_rests_ends_at_the_step_limit():
    ice = replace(PUCK, friction=0.0001)
    run = motion.Motion(replace(TABLE, wall_bounce=1.0), [(ice, at(100, 100))])
    run.run(0, 30, 2300)
    assert MAX_STEPS <= run.steps < MAX_STEPS + 20


def test_an_upright_block_falls_only_when_hit_hard():
    scene = [(PUCK, at(460, 300)), (BLOCK, at(500, 300, 0, True))]
    nudged, felled = after(TABLE, scene, 0, 300)[1], after(TABLE, scene, 0, 900)[1]
    assert nudged.upright
    assert nudged.x > 500
    assert not felled.upright
    assert felled.angle == 0


def test_a_block_with_no_room_to_fall_still_ends_flat():
    scene = [(PUCK, at(1100, 300)), (BLOCK, at(1180, 300, 0, True))]
    puck, block = after(TABLE, scene, 0, 700)
    assert not block.upright
    assert TABLE.has_room(outline(BLOCK, block), [outline(PUCK, puck)])


def test_only_the_speed_into_a_wall_makes_a_piece_jump_it():
    scene = [(replace(PUCK, jumps_at=1600), at(300, 100))]
    assert after(TABLE, scene, 270, 1700) == [None]
    assert after(TABLE, scene, 270, 1600) != [None]
    assert after(TABLE, scene, 330, 2300) != [None]


def test_key_frames_follow_the_slide():
    (track,) = shoot(HALL, [(PUCK, at(200, 200))], 0, 0, 2300)
    slowing = PUCK.friction * GRAVITY
    assert track["keys"][0] == [0, 200, 200, 0, 0]
    assert len(track["keys"]) < 30
    for before, key in pairwise(track["keys"]):
        time = (before[0] + key[0]) / 2000
        true_x = 200 + 2300 * time - slowing * time**2 / 2
        assert (before[1] + key[1]) / 2 == pytest.approx(true_x, abs=6)


def test_waking_pieces_late_gives_the_shot_that_waking_all_gives():
    rng = random.Random(3)
    alike = 0
    for _ in range(60):
        scene, angle = crowd(rng, PUCK), rng.uniform(0, 360)
        late, early = motion.Motion(TABLE, scene), motion.Motion(TABLE, scene)
        for index in range(1, len(scene)):
            early._wake(index)
        for run in (late, early):
            run.run(0, angle, 1500)
        gaps = (m.body.position - early.movers[n].body.position for n, m in late.movers.items())
        alike += all(gap.length < 2 for gap in gaps)
    # Collisions are chaotic, so the order in which contacts are solved tells on a few shots.
    assert alike >= 54


spots = st.builds(at, st.integers(0, 90), st.integers(0, 90), st.integers(0, 359), st.booleans())
things = st.tuples(st.sampled_from([BLOCK, PUCK]), spots)


@given(things, things)
@settings(derandomize=True, max_examples=400, deadline=None)
def test_overlap_agrees_with_pymunk(one, two):
    assume(one[1][:2] != two[1][:2])
    (a, _a_body), (b, _b_body) = as_pymunk(*one), as_pymunk(*two)
    assert outline(*one).overlaps(outline(*two)) == (depth(a, b) > 1e-6)


def test_a_round_area_holds_only_what_is_wholly_inside():
    ring = disc(0, 0, 100)
    assert ring.holds(box(0, 0, 80, 60, 33))
    assert not ring.holds(box(1, 0, 80, 60))
    assert ring.holds(disc(25, 0, 50))
    assert not ring.holds(disc(26, 0, 50))
