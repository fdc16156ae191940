import pytest

from whydoku.grid.errors import InputError
from whydoku.grid.formats.weights import weight_rows


@pytest.mark.parametrize(
    "text",
    [
        "1 -2 30 # top\n4 5 6",
        "sep=;\n1;-2;30\n4;5;6",
        '"1","-2","30"\r\n"4","5","6"',
        "Week 12 weights,,\n,,\n1.0,-2.0,30.0\n4,5,6",
        "```\n１ −2 30\n4\t5\t6\n```",
    ],
)
def test_weights_as_people_save_them(text, tmp_path):
    (tmp_path / "weights").write_text(text, encoding="utf-8")
    assert weight_rows(tmp_path / "weights") == [[1, -2, 30], [4, 5, 6]]


@pytest.mark.parametrize(("text", "quoted"), [("1;2,5;3;4", "2,5"), ("1 2 3\n4 #N/A 6", "#N/A"), ("1 2\nend", "end")])
def test_what_is_no_whole_number_is_named(text, quoted, tmp_path):
    (tmp_path / "weights").write_text(text)
    with pytest.raises(InputError, match=quoted):
        weight_rows(tmp_path / "weights")
