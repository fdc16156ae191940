import pytest

from tests.proof import mutation
from whydoku.proof.scope import RULES, Scope


def test_no_mutant_that_the_checker_accepts_loses_a_solution():
    _, accepted = mutation.run(seed=0, rounds=len(mutation.SOURCES), each=700)
    assert {rule: accepted[rule] for rule in RULES if accepted[rule] < 2_000} == {}


def test_the_mutants_catch_a_careless_checker(monkeypatch):
    monkeypatch.setattr(Scope, "require_false", lambda scope, mask: None)
    with pytest.raises(AssertionError, match="lines"):
        mutation.run(seed=0, rounds=len(mutation.SOURCES) // 2)
