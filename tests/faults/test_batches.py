import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conflab.engine.plan import Plan
from conflab.engine.settings import merge
from conflab.jobs import batches
from conflab.jobs.job import Job
from conflab.provenance.verify import verify


@pytest.fixture(scope="module")
def scattered(make_small):
    small = make_small()
    return small.build(small.recovery, "--cores=2")


def test_batches_leave_no_trace_in_tables_or_records(scattered, clean):
    assert len(list(scattered.batches.parent.glob("*/*.pickle"))) == 4
    assert not clean.batches.exists()
    assert scattered.tables() == clean.tables()
    records = [
        {
            name: json.loads(data) | {"git": 0, "sha256": 0}
            for name, data in files
            if ".json" in name
        }
        for files in (scattered.contents().items(), clean.contents().items())
    ]
    assert records[0] == records[1]
    verdict = verify(scattered.path / "results", Plan(scattered.config))
    assert verdict.checked == len(clean.tables()) and not verdict.problems


def test_deleted_intermediate_files_are_made_again(scattered, clean):
    kept, deleted = scattered.batches / "1.pickle", scattered.batches / "2.pickle"
    made = kept.stat().st_mtime_ns
    deleted.unlink()
    (scattered.path / scattered.fits).unlink()
    scattered.build(scattered.fits)
    assert scattered.tables() == clean.tables()
    assert kept.stat().st_mtime_ns == made


def test_batches_of_other_settings_are_never_gathered(scattered, small):
    """Without .snakemake/, as in a copy, only the records tell that they are out of date."""
    for folder in ("results", "cache"):
        shutil.copytree(scattered.path / folder, small.path / folder)
    (small.path / small.fits).unlink()
    only_ideal = {"dual_decision": {"demo": {"fits": {"joint": {"models": ["ideal"]}}}}}
    small.config = merge(small.config, {"studies": only_ideal})
    run = small.snakemake(small.fits, "--rerun-triggers", "mtime")
    assert "Delete the folder cache/demo/dual_decision/study1_gdp/joint/fit," in run.stdout
    assert run.returncode and not (small.path / small.fits).exists()
    assert set(small.table(small.fits[len("results/") : -len(".csv")])["model"]) == {"ideal"}


def _awkward(trials):
    """Columns and rows that only some participants have, as when a fit fails."""
    kinds = [{"starts": 3, "converged": True}, {"failure": "no errors"}, {"cv": 0.1}, None]
    rows = [
        {"participant": name, **kinds[own["kind"].iloc[0]], "trials": str(own["kind"].tolist())}
        for name, own in trials.groupby("participant", sort=False)
        if kinds[own["kind"].iloc[0]]
    ]
    columns = dict.fromkeys(["participant", "failure", *(key for row in rows for key in row)])
    return pd.DataFrame(rows, columns=list(columns))


@given(
    st.lists(st.tuples(st.sampled_from("edcba"), st.integers(0, 3)), min_size=1), st.integers(1, 5)
)
def test_any_batch_size_gives_the_text_of_the_whole(tmp_path_factory, rows, size):
    folder, trials = (
        tmp_path_factory.mktemp("b"),
        pd.DataFrame(rows, columns=["participant", "kind"]),
    )
    split, count = folder / "split.zip", -(-trials["participant"].nunique() // size)
    with (job := Job({}, {}, {"split": split}, {})).all_or_nothing():
        batches.write_split(job, {"trials": trials}, size)
    paths = [Path(folder, str(number)) for number in range(1, count + 1)]
    for path in paths:
        with (job := Job({}, {"split": [split]}, {"batch": path}, {})).all_or_nothing():
            batches.write_batch(job, _awkward, int(path.name))
    gathered = batches.gather(Job({}, {"batches": paths}, {}, {}))
    assert gathered.to_csv() == _awkward(trials).to_csv()
