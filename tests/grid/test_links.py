"""Shared puzzles: what is read, what is refused by name, what is written back, and the one use of the network."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from urllib.parse import quote

import lzstring
import pytest

import whydoku
from tests.support import cli
from whydoku.grid.formats.description import describe
from whydoku.grid.formats.links import fetching
from whydoku.grid.formats.links.packing import _unpacked_length, packed
from whydoku.solving.generation.random_variants import SAMPLED, random_of_kind

SOLUTION = "1234341221434321"


def table(givens="", size=4, **keys):
    cells = [{} if symbol == "." else {"value": int(symbol), "given": True} for symbol in givens.ljust(size**2, ".")]
    return {"size": size, "grid": [cells[at : at + size] for at in range(0, size**2, size)], **keys}


def link(data):
    return f"https://f-puzzles.com/?load={packed(json.dumps(data, ensure_ascii=False))}"


def one(text):
    [puzzle] = whydoku.read(text)
    return puzzle


@pytest.mark.parametrize("kind", [*SAMPLED, "killer", "jigsaw", "diagonal", "disjoint", "anti-knight", "latin"])
def test_a_link_is_written_back_to_an_equal_puzzle(kind):
    puzzle = random_of_kind(Random(2), kind, 6)
    assert describe(one(whydoku.show(puzzle, "fpuzzles"))) == describe(puzzle)


@pytest.mark.parametrize(
    ("keys", "read"),
    [
        (
            {"arrow": [{"cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C2", "R2C3", "R3C3", "R3C4"]]}]},
            {"arrows": [{"circle": "r1c1 r1c2", "cells": "r2c2 r2c3 r3c3 r3c4"}]},
        ),
        (
            {"littlekillersum": [{"cell": "R5C2", "direction": "UR", "value": "5"}]},
            {"little_killers": [{"cells": "r4c3 r3c4", "total": 5}]},
        ),
        ({"xsum": [{"cell": "R2C5", "value": "5"}]}, {"x_sums": [{"line": "row2", "side": "right", "total": 5}]}),
        ({"sandwichsum": [{"cell": "R0C3", "value": "0"}]}, {"sandwiches": [{"line": "column3", "total": 0}]}),
        ({"killercage": [{"cells": ["R1C2", "R2C3"]}]}, {"blank_cages": ["r1c2 r2c3"]}),
        ({"diagonal+": True}, {"houses": ["r1c4 r2c3 r3c2 r4c1"]}),
        ({"nonconsecutive": True, "negative": ["xv", "foglight"]}, {"negative": ["consecutive", "xv"]}),
        (
            {"ratio": [{"cells": ["R1C1", "R1C2"], "value": "3"}]},
            {"black_dots": [{"cells": "r1c1 r1c2", "ratio": 3}]},
        ),
        (
            {"renban": [{"lines": [["R1C1", "R1C2"]]}], "line": [{"lines": [["R1C2", "R1C1"]]}]},
            {"renbans": ["r1c1 r1c2"]},
        ),
    ],
)
def test_a_key_means_what_it_does_in_f_puzzles(keys, read):
    assert describe(one(link(table(**keys)))) == {"size": 4, "boxes": "2x2", "givens": "." * 16, **read}


def test_every_wrapping_of_one_puzzle_is_read_alike():
    data = table("12..34", title="A <b>title</b> \U0001f431", odd=[{"cell": "R4C4"}])
    data["grid"][3][0] = {"value": 4}  # a player's digit
    code = link(data).partition("=")[2]
    puzzle = one(json.dumps(data, indent=1))
    assert puzzle.title == data["title"] and puzzle.givens.bit_count() == 4
    for text in (link(data), f"https://sudokupad.app/fpuz{quote(code, safe='')}?setting-nogrid=1", f"fpuzzles{code}"):
        assert one(text) == one(text.replace("+", " ")) == puzzle


def test_a_doubled_slash_that_was_lost_is_put_back():
    codes = (packed(json.dumps(table(title=f"{n}\u7fff\uffff"), ensure_ascii=False)) for n in range(999))
    code = next(code for code in codes if code.count("//") == 1)
    assert one(f"fpuz{code.replace('//', '/')}") == one(f"fpuz{code}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (link(table(lockout=[{"lines": [["R1C1", "R1C2"]]}])), "does not know: lockout"),
        (link(table(negative=["whispers"])), "does not know: negative: whispers"),
        (link(table())[:-9], "damaged or cut short"),
        (link(table(thermometer=[{"lines": 3}])), "not a puzzle as f-puzzles"),
        (link(table(odd=[{"cell": "R9C1"}])), "outside the 4x4 grid"),
        (link(table("7")), 'the given "7"'),
        ("https://sudokupad.app/8bNmDd4J9G", "--fetch"),
        ("https://f-puzzles.com/?id=yfjbxxno", "short id"),
        ("3x3::k:1:2:3:4:5:6:7:8:9:", "has 9 numbers"),
        ("<" * 81, "lead to no cage total"),
    ],
    ids=range(10),
)
def test_what_cannot_be_read_is_refused_by_name(text, message):
    with pytest.raises(whydoku.InputError, match=message) as raised:
        one(text)
    assert raised.value.message("zh") != raised.value.message("en")


def test_the_unpacked_length_is_known_before_unpacking(monkeypatch):
    text = json.dumps(table(title="猫" * 5000), ensure_ascii=False)
    assert _unpacked_length(packed(text).rstrip("=")) == len(text)
    monkeypatch.setattr("whydoku.grid.formats.links.packing.LONGEST_UNPACKED", 4000)
    monkeypatch.delattr(lzstring, "decompress_from_base64")
    with pytest.raises(whydoku.InputError, match="unpacks to more"):
        one(f"fpuz{packed(text)}")


@pytest.mark.parametrize(
    "keys",
    [
        {"ruleset": "Red lines alternate odd and even."},
        {"line": [{"lines": [["R1C1", "R2C2"]]}]},
        {"killercage": [{"cells": ["R1C1", "R1C2"], "value": "<5"}]},
    ],
)
def test_an_improper_puzzle_says_that_a_rule_may_be_missing(keys):
    puzzle = one(link(table("1234", **keys)))
    assert one(whydoku.show(puzzle, "toml")) == one(whydoku.show(puzzle, "fpuzzles")) == puzzle
    for told in (whydoku.solve(puzzle).reason, whydoku.complete(puzzle).reason, whydoku.analyse(puzzle).text):
        assert "Some rule may be missing" in told
    assert "may be missing" not in whydoku.solve(link(table("1234"))).reason
    for job in (whydoku.solve, whydoku.complete, whydoku.analyse):
        assert job(puzzle).to_json()["warnings"] == ["rules-text" if "ruleset" in keys else "drawings"]
    assert "warnings" not in whydoku.solve(link(table(SOLUTION[:15], **keys))).to_json()


def test_a_stored_solution_that_disagrees_is_noted():
    right, wrong = (
        link(table(SOLUTION[:15], solution=list(map(int, s)))) for s in (SOLUTION, SOLUTION[::-1][1:] + "2")
    )
    assert "may be missing" in " ".join(cli("solve", wrong).stdout.split())
    assert "may be missing" not in " ".join(cli("solve", right).stdout.split())
    saved = json.loads(cli("solve", wrong, "--json").stdout)
    assert (saved["status"], saved["warnings"]) == ("solved", ["stored-solution"]) and whydoku.verify(saved).valid
    assert "warnings" not in whydoku.complete(right).to_json()


def test_a_picture_gives_its_data_and_names_its_drawings():
    regions = (
        "[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]]"
    )
    cages = "[{v:'title: It\\'s \"on\"'},{ce:[[0,1],[0,2]],v:5,unique:t}]"
    zipped = (
        f"{{id:'a',ca:{cages},ce:[[{{v:1}},,,],[,,,],[,,,],[,,,{{v:'2'}}]],re:{regions},l:[{{c:#F,wp:[[0.5,0.5]]}}]}}"
    )
    described = describe(one(f"https://sudokupad.app/scl{packed(zipped)}"))
    assert (described["title"], described["givens"], described["boxes"]) == ('It\'s "on"', f"1{'.' * 14}2", "2x2")
    assert [(cage["cells"], cage["target"]) for cage in described["cages"]] == [("r1c2 r1c3", 5)]
    assert described["remarks"] == [{"about": "drawn", "text": "lines (1)"}]


def test_both_killer_strings_give_the_same_cages():
    numbers = "".join(f"{256 * 15 + cell // 3}:" for cell in range(81))
    assert one(f"3x3::k:{numbers}") == one("F<<" * 27) != one(f"3x3:d:k:{numbers}")
    assert describe(one("F<<" * 27))["cages"][1]["cells"] == "r1c4 r1c5 r1c6"


class StandIn(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.removeprefix("/api/puzzle/")
        self.server.asked.append(name)
        bodies = {"a/good-one": f"fpuz{packed(json.dumps(table(SOLUTION[:14])))}", "page": "<html>", "slow": ""}
        bodies["huge"] = "x" * (fetching.MOST_BYTES + 1)
        time.sleep(0.5 * (name == "slow"))
        self.send_response(200 if name in bodies else 302 if name == "moved" else 404)
        self.send_header("Location", "/api/puzzle/a/good-one")
        self.end_headers()
        if bodies.get(name):
            self.wfile.write(bodies[name].encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.asked, server.address = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_short_link_is_fetched_only_on_request(site):
    short = f"{site.address}/a/good-one?setting-nogrid=1"
    with pytest.raises(whydoku.InputError):
        one(short)
    assert site.asked == []
    assert json.loads(cli("solve", short, "--fetch", "--json").stdout)["solution"] == SOLUTION
    assert whydoku.solve(whydoku.fetch(short)).solution == SOLUTION
    assert site.asked == ["a/good-one"] * 2


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("nothing", "no puzzle at"),
        ("page", "not a puzzle"),
        ("huge", "longer than"),
        ("moved", "status 302"),
        ("slow", "within"),
    ],
)
def test_a_failed_fetch_says_why(site, name, message):
    with pytest.raises(whydoku.InputError, match=message):
        whydoku.fetch(f"{site.address}/{name}", timeout=0.1 if name == "slow" else 20)


def test_the_address_of_a_link():
    assert fetching.address_of("app.crackingthecryptic.com/sudoku/ab12") == "https://sudokupad.app/api/puzzle/ab12"
    assert fetching.address_of(link(table())) is fetching.address_of("killer") is None


def test_odd_regions_are_spelled_out_or_refused():
    data = table()
    data["grid"][0][0]["region"], data["grid"][3][3]["region"] = 3, 0
    assert "in several pieces: r1c1 r3c3 r3c4 r4c3" in " ".join(cli("show", link(data)).stdout.split())
    data["grid"][0][0]["region"] = None
    with pytest.raises(whydoku.InputError, match="cannot be read: regionsumline"):
        one(link(data | {"regionsumline": [{"lines": [["R1C2", "R1C3"]]}]}))
