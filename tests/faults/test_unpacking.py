import gzip
import tracemalloc
import zipfile

import pytest

from conflab.errors import InputError
from conflab.trials import encoding
from conflab.trials.formats import open_file

MEGABYTE = b"1,0.5,a,b\n" * 100_000


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(encoding, "MAX_BYTES", 40 * 10**6)
    monkeypatch.setattr(encoding, "UNMEASURED_BYTES", 2 * 10**6)


@pytest.mark.parametrize(("name", "members"), [("one.csv.gz", 1), ("MANY.CSV.GZ", 45)])
def test_a_file_that_unpacks_beyond_the_limit_is_never_held(tmp_path, name, members):
    (tmp_path / name).write_bytes(gzip.compress(MEGABYTE * (45 // members), 1) * members)
    tracemalloc.start()
    with pytest.raises(InputError, match=r"above the limit of 0\.04 GB"):
        open_file(tmp_path / name, [])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * 10**6


@pytest.mark.parametrize("megabytes", [0, 1, 3, 40])
def test_a_file_within_the_limit_is_unpacked_whole(tmp_path, megabytes):
    (tmp_path / "a.Gz").write_bytes(gzip.compress(MEGABYTE, 1) * megabytes)
    assert encoding.read_bytes(tmp_path / "a.Gz") == MEGABYTE * megabytes


def test_a_workbook_that_unpacks_beyond_the_limit_is_not_opened(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        for sheet in range(45):
            book.writestr(f"xl/worksheets/sheet{sheet}.xml", MEGABYTE)
    with pytest.raises(InputError, match="above the limit"):
        open_file(tmp_path / "a.xlsx", [])
