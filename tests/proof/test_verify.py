"""What `verify` makes of solves that claim more than they show."""

import ast
import copy
import json
import tomllib
from pathlib import Path
from string import Formatter

import pytest

import whydoku
from tests.support import ROOT, cli

FORGED = Path(__file__).parent / "forged"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("false-step-quoted-target", "step 1: some filling leaves room for r4c1=4"),
        ("two-solutions-called-solved", "step 1: some filling leaves room for r1c1=2"),
        ("false-step-spaced-name", "step 1: the puzzle has no clue1:r1c1<r1c2"),
        ("search-in-one-fill", "25 open cells at most"),
        ("search-in-one-clue", "must list the cases"),
        ("answer-in-entries", "the givens have more than one solution"),
        ("wrong-solution-when-stuck", "cannot have `solution`"),
        ("wrong-values", "the solution breaks a rule"),
        ("wrong-name", "not that of empty-rectangle"),
    ],
)
def test_a_forgery_is_rejected_in_either_language(name, reason):
    english, chinese = (whydoku.verify(FORGED / f"{name}.json", lang=lang) for lang in ("en", "zh"))
    assert not english.valid and reason in english.reason
    assert not chinese.valid and not chinese.reason.isascii()


def test_the_verdict_names_what_it_took_on_trust_and_from_search():
    verdict = whydoku.verify(FORGED / "answer-in-removed-marks.json")
    assert (verdict.valid, verdict.trusted, verdict.by_search) == (True, ("removed",), ("unique",))
    assert "from the saved position only" in cli("verify", FORGED / "answer-in-removed-marks.json").stdout
    verdict = whydoku.verify(FORGED / "unsolvable-by-search.json")
    assert verdict.valid and verdict.searched and "unsolvable" in verdict.by_search
    verdict = whydoku.verify(whydoku.solve("easy"))
    assert (verdict.valid, verdict.searched, verdict.trusted, verdict.by_search) == (True, False, (), ())


def test_the_order_of_keys_does_not_matter():
    assert whydoku.verify(FORGED / "sorted-keys.json").valid
    categories = {"who": ["Ann", "Bob", "Cy"], "pet": ["Cat", "Dog", "Fish"], "drink": ["Tea", "Milk", "Juice"]}
    clues = ["Dog == Tea", "Cat != Ann", "Milk == Cy", "Juice != Ann", "Fish != Cy"]
    for puzzle in (whydoku.clue_puzzle(clues=clues, categories=categories), "safe", "killer"):
        assert whydoku.verify(json.dumps(whydoku.solve(puzzle).to_json(), sort_keys=True)).valid


def test_a_technique_must_apply_to_the_kind_of_puzzle():
    saved = whydoku.solve(whydoku.clue_puzzle({"A, B": "1..2"}, ["A < B"])).to_json()
    line = {"rule": "fill", "cites": ["clue1"], "within": ["A=1..2", "B=1..2"], "false": ["A=2"]}
    step = {"technique": "inequality", "placements": [], "eliminations": [["A", 2]], "proof": {"lines": [line]}}
    del saved["values"]
    assert "does not apply" in whydoku.verify(saved | {"status": "stuck", "steps": [step]}).reason


def test_a_table_may_also_keep_only_to_plain_comparisons():
    def verdict(second):
        saved = whydoku.solve(whydoku.clue_puzzle({"A, B": "1..2"}, ["A + B == 3", second])).to_json()
        stage = {"clue": "clue1", "also": ["clue2"], "cells": ["A", "B"], "rows": [[1, 2]]}
        line = {
            "rule": "clue",
            "by": "table",
            "within": {"A": [[1, 2]], "B": [[1, 2]]},
            "stages": [stage],
            "false": ["A=2"],
        }
        step = {"technique": "case-table", "placements": [], "eliminations": [["A", 2]], "proof": {"lines": [line]}}
        del saved["values"]
        return whydoku.verify(saved | {"status": "stuck", "steps": [step]})

    assert verdict("A < B").valid
    assert "leaves out the case A=2, B=1" in verdict("2 * A == B").reason


@pytest.mark.parametrize(
    ("puzzle", "key", "change"),
    [
        ("12343412........", "doubt", {"count": 2}),
        ("12343412........", "doubt", {"cells": ["r1c1"]}),
        ("123....4........", "conflict", {"entries": [["r1c1", 1]]}),
        (
            "123....4.......1",
            "conflict",
            {"entries": [["r1c1", 1], ["r1c2", 2], ["r1c3", 3], ["r2c4", 4], ["r4c4", 1]]},
        ),
        ("123....4........", "conflict", {"suspects": [["r4c4", 1]]}),
        ("123....4........", "conflict", {"steps": [{"technique": "naked-single"}]}),
    ],
)
def test_a_diagnosis_is_checked_too(puzzle, key, change):
    saved = whydoku.solve(puzzle).to_json()
    assert key in whydoku.verify(saved).by_search
    forged = copy.deepcopy(saved)
    forged[key] |= change
    assert not whydoku.verify(forged).valid


def test_every_reason_of_the_checker_is_translated():
    sources = [*(ROOT / "proof").rglob("*.py"), *(ROOT / "solving").rglob("*.py")]
    calls = (node for path in sources for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    reasons = {
        node.args[0].value for node in calls if isinstance(node, ast.Call) and ast.unparse(node.func) == "Rejected"
    }
    chinese = tomllib.loads((ROOT / "explain" / "messages" / "checker-zh.toml").read_text(encoding="utf-8"))
    assert chinese.keys() == reasons
    for english, translated in chinese.items():
        assert (
            len(
                {
                    frozenset(field for _, field, _, _ in Formatter().parse(text) if field)
                    for text in (english, translated)
                }
            )
            == 1
        )
