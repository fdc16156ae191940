"""What looks the same to a person is read the same, and what could be read in two ways is refused."""

import pytest

import whydoku
from whydoku.api.loading import load
from whydoku.grid.errors import InputError


def values(domain):
    return list(load(f'[variables]\nA = "{domain}"').layout.rules.variables[0].values)


@pytest.mark.parametrize("domain", ["1..10,000", "1..1,500", "1,000..2,000", "8,500, 9,500", "1,500,2,500", "1,000"])
def test_a_thousands_comma_in_a_domain_is_named(domain):
    with pytest.raises(InputError, match="thousands"):
        values(domain)


def test_a_list_without_spaces_is_still_a_list():
    assert values("50,100,150") == [50, 100, 150]
    assert values("100..101,300..301") == [100, 101, 300, 301]
    assert values("1..2, 500") == [1, 2, 500]


@pytest.mark.parametrize("clue", ["A > 1,500", "A in (1,000, 2,000)", "max(A, 1,000) == A"])
def test_a_thousands_comma_in_a_clue_is_named(clue):
    with pytest.raises(InputError, match="cannot hold a comma"):
        load(f'clues = ["{clue}"]\n[variables]\nA = "1..3000"')


@pytest.mark.parametrize(("declared", "used"), [("Zo\xeb", "Zoe\u0308"), ("Zoe\u0308", "Zo\xeb")])
def test_an_accent_is_the_same_composed_or_not(declared, used):
    solved = whydoku.solve(f'clues = ["{used} > 2"]\n[variables]\n"{declared}" = "1..3"').to_json()
    assert solved["values"] == {declared: 3} and whydoku.verify(solved).valid


def test_a_sum_in_letters_with_a_decomposed_accent():
    assert whydoku.solve("TO\u0308 + G\xd6 = \xd6UT").to_json()["values"] == {"T": 2, "\xd6": 1, "G": 8, "U": 0}


@pytest.mark.parametrize("text", ["AB ^ 2 = CAB", "AB**2 = CAB", "AB² = CAB", 'cryptarithm = "AB² = CAB"'])
def test_a_power_in_a_sum_of_letters(text):
    assert whydoku.solve(text).to_json()["values"] == {"A": 2, "B": 5, "C": 6}


def test_a_raised_digit_is_not_the_next_digit():
    assert whydoku.complete("A² + B² = C²", limit=9).solutions[0]["C"] == 5
