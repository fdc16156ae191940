import re
import tomllib
from pathlib import Path

import pytest

import whydoku
from whydoku.grid.errors import InputError
from whydoku.grid.formats.description import describe, puzzle_from
from whydoku.grid.formats.gridfile import with_variant
from whydoku.grid.rules.houses import VARIANTS

JIGSAW = "AAAB CABB CCDB CDDD"


def grid(**keys):
    return puzzle_from({"size": 4, **keys})


def cage(cells="r1c1 r1c2", **keys):
    return {"cages": [{"cells": cells, **keys}]}


def kinds(puzzle):
    return [house.kind for house in puzzle.layout.houses if house.kind not in ("row", "column", "box")]


def test_a_description_has_only_the_plain_keys_and_reads_back():
    puzzle = grid(
        regions=JIGSAW,
        variant="diagonal",
        cages="aa.. .... b... b...",
        targets={"a": 3, "b": "12×"},
        clues=["r1c1 < r1c2", {"rule": "distinct(r1c2, r4c3)", "text": "They differ."}],
        givens="1... .... .... ....",
    )
    described = describe(puzzle)
    assert list(described) == ["size", "boxes", "givens", "houses", "cages", "clues"]
    assert described["boxes"] == "none"
    assert described["houses"][0] == "r1c1 r1c2 r1c3 r2c2"
    assert described["cages"] == [
        {"cells": "r1c1 r1c2", "op": "+", "target": 3, "distinct": True},
        {"cells": "r3c1 r4c1", "op": "*", "target": 12, "distinct": False},
    ]
    assert kinds(puzzle) == ["region"] * 4 + ["diagonal", "antidiagonal", "cage", "clue"]
    again = puzzle_from(described)
    assert (again.layout.rules, again.givens) == (puzzle.layout.rules, puzzle.givens)


@pytest.mark.parametrize(
    "givens",
    [
        "1..2 .... 0000 3__4",
        "1 . | . 2\n. . | . .\n----+----\n. . | . .\n3 . | . 4",
        "1--2\n----\n----\n3--4",
        ["1..2", "....", "....", "3..4"],
        [[1, 0, 0, 2], [0] * 4, [0] * 4, [3, 0, 0, 4]],
    ],
)
def test_spellings_of_givens(givens):
    assert describe(grid(givens=givens))["givens"] == "1..2........3..4"


@pytest.mark.parametrize("start", ["1 9 A G", "1 9 a g", "1 9 10 16", "A I J P", "1 9 A 0"])
def test_alphabets_of_a_large_grid(start):
    assert describe(grid(size=16, givens=start + " ." * 252))["givens"].rstrip(".") == "19AG"


def test_sums_repeat_digits_only_without_boxes():
    bent = cage("r1c2 r1c3 r2c3", target=4)
    assert not grid(boxes="none", **bent).layout.rules.stated[0].distinct
    with pytest.raises(InputError, match="cannot make 4"):
        grid(**bent)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"cage": []}, 'Did you mean "cages"'),
        ({"size": "9"}, "whole number"),
        ({"boxes": "3x3"}, "2x2, none"),
        ({"givens": "1..\n....\n....\n...."}, "Row 1 of givens has 3"),
        ({"givens": "5" + "." * 15}, '"5" in r1c1'),
        ({"givens": 5}, "givens must be text"),
        ({"regions": "AAAA ABBB CCCC DDDD"}, "Region A has 5 cells"),
        ({"houses": "r1c1 r2c2"}, "houses must be a list"),
        ({"houses": ["r1c1 r2c2 r3c3 r4c4 r1c4"]}, "House 1 has 5 cells"),
        ({"houses": ["r1c1 r2c3", "r1c1 r5c1"]}, "House 2 lists r5c1, which is outside"),
        ({"houses": ["r1c1 r1c1"]}, "r1c1 twice"),
        ({"houses": [""]}, "House 1 has no cells"),
        (
            {"boxes": "none", "houses": [" ".join(f"r{r}c{c}" for c in range(1, 5 - (r == 3))) for r in range(1, 5)]},
            "House 3 has 3 cells",
        ),
        ({"variant": "thermo"}, "anti-knight"),
        ({"size": 6, "variant": "windoku"}, "square boxes"),
        (cage("r1c1 a1", target=3), 'Cage 1 lists "a1"'),
        (cage("r0c1 r1c1", target=3), "Cage 1 lists r0c1, which is outside"),
        (cage(), "Cage 1 has no target"),
        (cage(target=-3), 'target "-3"'),
        (cage(target=1 << 20_000), "far too large"),
        (cage(target=True), 'target "True"'),
        (cage(target=8), "Cage 1 (r1c1 r1c2) cannot make 8"),
        (cage(target=2, distinct=False), "cannot make 2"),
        (cage(target=7, op="*"), "cannot make 7"),
        (cage(target=4, op="-"), "cannot make 4"),
        (cage(target=0, op="/"), "cannot make 0"),
        (cage(target=3, op="%"), 'operation "%"'),
        (cage(target="3*", op="+"), "two operations"),
        (cage("r1c1 r1c2 r1c3", target=1, op="-"), "exactly two cells"),
        (cage(target=3, distinct="yes"), "true or false"),
        (cage(sum=3), 'unknown key "sum"'),
        ({"cages": ["r1c1"]}, "Cage 1 must look like"),
        ({"cages": "aa.. .... .... ...."}, "need their targets"),
        ({"cages": "aab. .... .... ....", "targets": {"a": 3}}, "Cage b has no target"),
        ({"cages": "aa.. .... .... ....", "targets": {"a": 3, "z": 1}}, "cage z"),
        ({"targets": {"a": 3}}, "map of letters"),
        ({"clues": ["r1c1 < r5c5"]}, "r5c5"),
    ],
)
def test_bad_input_is_named(keys, message):
    with pytest.raises(InputError, match=re.escape(message)) as caught:
        grid(**keys)
    assert caught.value.message("zh") != caught.value.message("en")


@pytest.mark.parametrize(
    ("name", "peer", "stranger"),
    [
        ("diagonal", "r9c9", "r4c5"),
        ("windoku", "r4c2", "r5c5"),
        ("anti-knight", "r4c5", "r4c4"),
        ("anti-king", "r4c4", "r4c5"),
    ],
)
def test_variants_add_peers(name, peer, stranger):
    puzzle = with_variant(grid(size=9), name)
    layout = puzzle.layout
    peers = layout.peers[layout.cell_named["r3c3"]]
    assert peers >> layout.cell_named[peer] & 1
    assert not peers >> layout.cell_named[stranger] & 1
    assert with_variant(puzzle, name) == puzzle
    assert puzzle_from(describe(puzzle)).layout.rules == layout.rules


def test_variants_combine():
    assert set(kinds(with_variant(grid(size=9), ",".join(VARIANTS)))) == {
        "group",
        *("diagonal", "antidiagonal", "window", "knight", "king"),
    }


def test_the_file_in_the_manual_is_solved():
    manual = Path(__file__).parents[2].joinpath("docs", "grids.md").read_text(encoding="utf-8")
    [text] = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert whydoku.solve(puzzle_from(tomllib.loads(text))).to_json()["status"] == "solved"
