"""Nothing that conflab did not make is deleted or overwritten."""

import shutil
from pathlib import Path

import pytest

from conflab.engine.snakemake_internals import Scheduled
from conflab.errors import LOG_HEADING, InputError
from conflab.provenance.protection import protect

LOG = Path("logs/mine/apa.log")
DONE = "Done: 0.10 CPU s, 40 MB\n"


def job(rule, outputs, log):
    return Scheduled(rule, {}, {}, dict(enumerate(outputs)), [log])


JOBS = [
    job("apa", ["results/mine/apa.md", "results/mine/apa.tex"], LOG),
    job("page", ["results/index.html", "results/report"], "logs/results/page.log"),
    job("pack", ["results/archive.zip"], "logs/results/pack.log"),
    job("table", ["results/mine/new.csv"], "logs/mine/tables/new.log"),
    job("split", ["cache/mine/1/v/fit/split.zip"], "logs/mine/1/v/fit/split.log"),
    job("simulate_file", ["data/demo/a/b.csv"], "logs/simulate_file/a/b.csv.log"),
]


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file: file.read_bytes() for file in files if ".snakemake" not in file.parts}


def test_a_run_names_every_file_at_stake_and_changes_nothing(lab):
    mine = ["results/archive.zip", "results/report/draft.txt", "results/mine/apa.md", str(LOG)]
    for file in mine:
        lab.write(file, "my own")
    before = contents(lab.path)
    run = lab.run("archive", "--forceall")
    assert run.returncode and "Traceback" not in run.stdout
    assert all(f"\n  {file}: " in run.stdout for file in mine), run.stdout
    assert lab.run("--delete-all-output").returncode
    assert contents(lab.path) == before


def test_the_built_in_studies_are_guarded_too(lab):
    lab.write("data/demo/comay2023/data_experiment1.csv", "my own")
    run = lab.conflab("run", "results/demo/comay2023/experiments/1/trials.csv")
    assert run.returncode and "data_experiment1.csv: conflab has no record" in run.stdout
    assert Path("data/demo/comay2023/data_experiment1.csv").read_text() == "my own"


def test_a_file_is_refused_wherever_it_would_be_lost(lab):
    protect(JOBS)
    for file in [
        *("results/index.html", "results/mine/apa.tex", "results/mine/new.csv"),
        *("results/report/style.css", "results/report/trace/.notes", "results/report/a/b/c"),
        *("results/provenance/mine/new.csv.json", "logs/results/pack.log", "data"),
        *("cache/mine/1/v/fit/3.pickle", "logs/mine/1/v/fit/3.log"),
    ]:
        ours = Path(file).read_bytes() if Path(file).exists() else None
        lab.write(file, "my own")
        with pytest.raises(InputError, match=f"lost:\n  {file}: [^\n]*\nMove"):
            protect(JOBS)
        Path(file).write_bytes(ours) if ours else Path(file).unlink()


def test_links_and_folders_are_a_users_own(lab):
    Path("results/mine/apa.md").rename("apa.md")
    Path("results/mine/apa.md").symlink_to(lab.path / "apa.md")
    Path("results/report/figures").symlink_to(lab.path / "Ward9")
    Path("logs/mine/tables/new.log").symlink_to("nowhere")
    Path("results/mine/new.csv").mkdir()
    with pytest.raises(InputError) as raised:
        protect(JOBS)
    assert [str(raised.value).count(f"it is a {kind}") for kind in ("link", "folder")] == [3, 1]


def test_files_beside_ours_and_a_linked_results_folder_stop_nothing(lab):
    for file in ("results/mine/notes.txt", "logs/mine/own.log", "results/report/.DS_Store"):
        lab.write(file, "my own")
    lab.write("results/mine/.new.csv.partial-abc/new.csv", "half of a killed job's table")
    Path("results").symlink_to(shutil.move("results", lab.path.parent / "scratch"))
    protect(JOBS)
    assert Path("results/mine/notes.txt").read_text() == "my own"


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("", False),
        (DONE, False),
        (LOG_HEADING + "killed in the middle of a li", False),
        (LOG_HEADING + DONE + "My note on this run", True),
        ("Error: a job of version 0.2.0 failed, or a script of the user's did.\n", True),
        ("Traceback (most recent call last):\n", True),
    ],
)
def test_the_log_of_an_earlier_run_stops_nothing_and_is_kept_if_in_doubt(
    tmp_path, monkeypatch, text, kept
):
    monkeypatch.chdir(tmp_path)
    LOG.parent.mkdir(parents=True)
    LOG.write_text(text)
    protect(JOBS)
    assert [file.read_text() for file in LOG.parent.iterdir() if file != LOG] == [text] * kept
