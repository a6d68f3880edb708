from datetime import date

import pytest

from storyline.errors import InputError
from storyline.ingest.lists import read_days, read_sheet, read_terms


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "list.txt").write_text(text, encoding)
        return str(tmp_path / "list.txt")

    return save


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_terms_come_by_line_or_separator(saved, encoding):
    text = '# mine\r\nséisme; sea wall\r\n,,\r\n"rock, paper"\tflood\r\n'

    assert read_terms(saved(text, encoding)) == ["séisme", "sea wall", "rock, paper", "flood"]


def test_terms_and_days_may_be_a_column_of_a_table(saved):
    assert read_terms(saved("note,Term\nmine,flood\n,sea wall\n")) == ["flood", "sea wall"]
    table = 'Hot days of 2023\n\nWhy,Date,\nQuake,"Feb 6, 2023",\n'
    assert read_days(saved(table)) == {date(2023, 2, 6)}
    assert read_days(saved("Feb 6, 2023\n")) == {date(2023, 2, 6)}


def test_days_come_in_any_spelling_that_is_not_ambiguous(saved):
    days = read_days(saved("date\n2023-02-06\n\n7 Feb 2023\n13/02/2023,\n01/03/2023\n"))

    assert days == {date(2023, 2, 6), date(2023, 2, 7), date(2023, 2, 13), date(2023, 3, 1)}
    with pytest.raises(InputError, match="line 2"):
        read_days(saved("2023-02-06\nsoon\n"))


def test_a_sheet_survives_a_spreadsheet_and_may_have_a_column_for_each_judge(saved):
    text = "Our ranks\n\nRank (Ann);Judge_2;Headline;Chain;Edition\n"
    text += "1;2,5;Dam;C1;p\n;;;;\n2nd;;Zoo;c2;p\n"

    found = [(each.chain, each.rank) for each in read_sheet(saved(text))]

    assert found == [("c1", 1), ("c1", 2.5), ("c2", 2), ("c2", None)]
    with pytest.raises(InputError, match=r'line 2: not a rank \("top"\)'):
        list(read_sheet(saved("rank,chain,edition\ntop,c1,p\n")))
