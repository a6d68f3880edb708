import pytest

from storyline.errors import InputError
from storyline.ingest.outlet_table import read_groups

TABLE = (
    "Outlet,Country,Leaning\npost.example,UK,left\nstar.example,uk,\nbild.example,Österreich,left\n"
)
GROUPS = {
    "country:UK": ["post.example", "star.example"],
    "leaning:left": ["post.example", "bild.example"],
    "country:Österreich": ["bild.example"],
}


def read(tmp_path, content, *columns):
    (path := tmp_path / "outlets.csv").write_bytes(content)
    return read_groups(str(path), columns)


@pytest.mark.parametrize(
    "content",
    [
        TABLE.encode(),
        TABLE.replace("uk", "U.K.").encode(),
        TABLE.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        TABLE.replace(",", "\t").encode("utf-16"),
        f"Our outlets\n\n{TABLE},,\n".replace(",left", ", left ").encode(),
    ],
)
def test_each_value_of_each_column_is_a_group_however_the_table_was_saved(tmp_path, content):
    assert read(tmp_path, content) == GROUPS


def test_columns_can_be_chosen_and_one_headed_group_gives_whole_names(tmp_path):
    assert list(read(tmp_path, TABLE.encode(), "Leaning")) == ["leaning:left"]
    assert read(tmp_path, b"domain,group\na.example,wires\n") == {"wires": ["a.example"]}


@pytest.mark.parametrize(
    ("content", "columns", "cause"),
    [
        (b"paper,country\na.example,UK\n", (), 'no column headed "outlet"'),
        (b"outlet\na.example\n", (), "puts no outlet in a group"),
        (TABLE.encode(), ("owner",), 'no column "owner"'),
    ],
)
def test_a_table_that_cannot_be_used_says_why(tmp_path, content, columns, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content, *columns)
