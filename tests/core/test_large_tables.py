"""How a file is saved, and where the pieces of a large table end, must change nothing."""

import gzip
from itertools import permutations

import numpy as np
import pandas as pd
import pytest

from conflab import tables
from conflab.errors import InputError
from conflab.trials import encoding, stand_ins
from conflab.trials.delimited import read_delimited

LINES = ["Study é", "who;said", *(f'p{n};"é\n{n}"' for n in range(20))]


@pytest.mark.parametrize("code_page", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(("name", "pack"), [("file", bytes), ("file.gz", gzip.compress)])
def test_encodings_and_line_ends_give_the_same_cells(tmp_path, code_page, line_end, name, pack):
    (tmp_path / name).write_bytes(pack(line_end.join(LINES).encode(code_page)))
    cells = read_delimited(tmp_path / name, ["who", "said"]).cells
    assert cells["said"].to_dict() == {n + 3: f"é\n{n}" for n in range(20)}


@pytest.mark.parametrize("code_page", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_large_file_is_read(tmp_path, code_page):
    text = "who,said\n" + ("1," + "a" * 200 + "\n") * 60_000 + "2,café"
    (tmp_path / "file").write_bytes(text.encode(code_page))
    assert read_delimited(tmp_path / "file", ["who", "said"]).cells["said"].iloc[-1] == "café"


def test_the_limit_of_size_holds_for_what_is_unpacked(tmp_path, monkeypatch):
    (tmp_path / "file.gz").write_bytes(gzip.compress(b"a,b\n" * 1000))
    monkeypatch.setattr(encoding, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="above the limit"):
        read_delimited(tmp_path / "file.gz", ["a", "b"])


def test_a_table_written_in_pieces_is_read_back(tmp_path, monkeypatch):
    table = pd.DataFrame({"participant": ["007", "=1", "a;b"] * 5, "x": np.arange(15) / 7})
    monkeypatch.setattr(tables, "_CELLS_WRITTEN", 10)
    tables.write_table(table, tmp_path / "table.csv")
    assert tables.read_table(tmp_path / "table.csv").to_dict() == table.to_dict()


@pytest.mark.parametrize(("early", "late"), list(permutations(["True", "", "01", "0.5", "a"], 2)))
def test_a_column_has_the_same_type_when_read_in_pieces(tmp_path, monkeypatch, early, late):
    (tmp_path / "table.csv").write_text(f"level,x\n{early},0\n{early},0\n{late},0\n")
    whole = tables.read_table(tmp_path / "table.csv")
    monkeypatch.setattr(tables, "_ROWS_READ", 2)
    pd.testing.assert_frame_equal(tables.read_table(tmp_path / "table.csv"), whole)


def test_a_stand_in_has_one_header_and_counts_its_rows_throughout(tmp_path, monkeypatch):
    monkeypatch.setattr(stand_ins, "PEOPLE_AT_ONCE", 1)
    people = ({"id": n, "rt": np.array([0.5, n])} for n in (7, 8))
    stand_ins.write_people(tmp_path / "raw", people, "semicolons")
    expected = b";id;rt\r\n1;7;0,5\r\n2;7;7,0\r\n3;8;0,5\r\n4;8;8,0\r\n"
    assert (tmp_path / "raw").read_bytes() == expected
