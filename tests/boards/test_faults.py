import pytest

import playspec

SPEC = """\
playspec: 1
name: Paths
players: 2
boards:
  park:
    terrains:
      grass:
      path: {shape: line}
      pond: {shape: spot}
    edges: {grass: grass, path: grass path grass}
    marks: [bench]
    hand: deck
cards:
  token: {}
  lawn: {tile: straight}
  straight:
    tile:
      edges: path grass path grass
      parts: [path N S, grass NNE E SSE, grass SSW W NNW]
zones:
  deck: {visible: everyone}
  bag: {visible: nobody}
actions:
  wait:
    do: end game
turn:
  - do lay(straight, 0, 0, 0)
  - choose wait
"""


def load(tmp_path, old="", new=""):
    assert old in SPEC
    (tmp_path / "paths.yaml").write_text(SPEC.replace(old, new, 1))
    return playspec.load(tmp_path / "paths.yaml")


@pytest.mark.parametrize(
    ("old", "new", "at", "message"),
    [
        ("path N S", "path N E", "E, grass NNE", "path part at E, but its east edge is `grass`"),
        ("path N S", "path NNW S", "NNW S", "path part at NNW, but its north edge is `path`"),
        ("path N S", "path N", "parts", "has no part for the path at S"),
        ("NNE E SSE", "NNE SSE", "parts", "has no part for the grass at E"),
        ("NNE E SSE", "NNE ENE SSE", "parts", "has no part for the grass at E"),
        ("NNE E SSE", "N E SSE", "NNW]", "has two parts at NNW"),
        ("path N S", "paht N S", "paht", "no terrain `paht`; did you mean `path`?"),
        ("path N S", "path N SS", "SS,", "no side `SS`"),
        ("path N S", "path N S with bnech", "bnech", "did you mean `bench`?"),
        ("path N S", "path N S with", "with", "`with` needs a mark"),
        ("path N S", "pond, path N S, pond", "pond, grass", "a second pond with no side"),
        ("path N S", "path N S, ' '", "' '", "a part needs a terrain"),
        ("path grass path grass", "path grass path", "path grass path", "four edges, and has 3"),
        ("path grass path grass", "path gras path grass", "gras ", "no edge `gras`"),
        ("path grass path grass", "[path, grass, pond, grass]", "pond", "no edge `pond`"),
        ("grass path grass}", "grass path}", "grass path}", "needs one or three"),
        ("grass path grass}", "grass path pond}", "grass path pond", "nothing can lie beside"),
        ("grass path grass}", "grass}", "grass}", "the same as `grass`"),
        ("hand: deck", "hand: dcek", "dcek", "no zone `dcek`; did you mean `deck`?"),
        ("hand: deck", "zones: [bag]", "bag", "not everyone sees the zone `bag`"),
        ("tile: straight", "tile: stright", "tile: stright", "did you mean `straight`?"),
        ("tile: straight", "tile: lawn", "tile: lawn", "no card `lawn` has edges and parts"),
        ("      edges: path", "      board: prak\n      edges: path", "prak", "no board `prak`"),
    ],
)
def test_a_faulty_tile_or_board_is_reported_at_its_word(tmp_path, old, new, at, message):
    with pytest.raises(playspec.SpecError) as caught:
        load(tmp_path, old, new)
    (problem,) = caught.value.problems
    assert message in problem.message
    assert problem.place.source[problem.place.column - 1 :].startswith(at)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("{shape: line}", "{shape: lien}"),
        ("{shape: line}", '{colour: "red\\" onload=\\"x"}'),
        ("{shape: line}", '{colour: "#ffffff\\n"}'),
        ("{shape: line}", "{letter: ab}"),
        ("marks: [bench]", "marks: 3"),
        ("parts: [path N S,", "parts: [{path: N},"),
        ("tile: straight", "tile: [straight]"),
    ],
)
def test_a_misshapen_value_is_reported_at_its_line(tmp_path, old, new):
    with pytest.raises(playspec.SpecError) as caught:
        load(tmp_path, old, new)
    assert new in caught.value.problems[0].place.source


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("do lay(lawn, 0, 1, 90)", "its south edge is grass, but the north edge"),
        ("do lay(straight, 0, 1, 0)", "already lies at 0 0"),
        ("do lay(token, 0, 1, 0)", "`token` is no tile"),
        ("do put(token, player, lawn, path, N)", "has not been laid"),
        ("do put(token, player, straight, pond, none)", "the tile has no pond"),
        ("repeat 2 times: do put(token, player, straight, path, N)", "`lift` it first"),
        ("do lift(token)", "stands on no board"),
    ],
)
def test_a_step_that_cannot_be_done_names_its_line(tmp_path, statement, message):
    game = load(tmp_path, "do: end game", f"do:\n      - {statement}")
    with pytest.raises(playspec.RuleFault, match=message) as caught:
        game.start(seed=1).play("wait")
    assert statement in caught.value.problems[0].place.source


def test_each_board_has_its_own_cells(tmp_path):
    cave = (
        "  cave:\n    terrains: {rock: {}}\n    edges: {rock: rock}\ncards:\n"
        "  slab: {tile: {board: cave, edges: rock rock rock rock, parts: [rock N E S W]}}\n"
    )
    text = SPEC.replace("cards:\n", cave).replace("turn:\n", "turn:\n  - do lay(slab, 0, 0, 0)\n")
    (tmp_path / "two.yaml").write_text(text)
    boards = playspec.load(tmp_path / "two.yaml").start(seed=1).view(1).to_dict()["boards"]
    laid = {name: [tile["card"] for tile in board["tiles"]] for name, board in boards.items()}
    assert laid == {"park": ["straight"], "cave": ["slab"]}
