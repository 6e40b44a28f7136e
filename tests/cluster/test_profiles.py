"""Both profiles on a real Slurm. The runs start together, since much of each is waiting."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from conflab.engine.plan import Plan
from conflab.engine.settings import merge, read_yaml
from conflab.provenance.verify import verify
from harness import PROJECT, Workdir, wait_until

pytestmark = pytest.mark.cluster
both_profiles = pytest.mark.parametrize("profile", ["slurm", "generic"])

SMALL_DEMO = read_yaml(PROJECT / "tests" / "cluster" / "small_demo.yaml")
TABLES = [
    path
    for path in Plan(SMALL_DEMO).targets(demo=True)
    if path.endswith(".csv") and "/figures/" not in path
]
# Each profile's target, and its folder. The whole demo is slow on a cluster, so only one runs it.
DEMOS = {"slurm": ("demo", "demo/"), "generic": ("demo_dual_decision", "demo/dual_decision/")}
EXPERIMENT = "results/demo/dual_decision/experiments/study1_gdp"
FITS = f"{EXPERIMENT}/joint/fits.csv"


def demo(work, profile):
    """With batches small enough that one experiment is scattered."""
    work.config |= SMALL_DEMO | {"batch_size": 14}
    return work.snakemake(DEMOS[profile][0])


def own_study(work, slurm):
    shutil.copytree(PROJECT / "resources" / "examples", work.path, dirs_exist_ok=True)
    return work.conflab_run("lines.yaml", "results/lines/experiments/1/trials.csv")


def failing(work, slurm):
    """These trials have no times to exclude by."""
    experiments = {"study1_gdp": {"exclude": {"min_rt": 0.2}}}
    work.config |= {"studies": {"dual_decision": {"demo": {"experiments": experiments}}}}
    return work.snakemake(f"{EXPERIMENT}/trials.csv", "--retries=1")


def cancelled(work, slurm):
    """The scheduler ends a fit, which is long enough to be caught, as at a time limit."""
    slow = {"fits": {"joint": {"folds": 10}}}
    work.config |= merge(SMALL_DEMO, {"studies": {"dual_decision": {"demo": slow}}})
    local = Workdir(work.path)
    local.config = work.config
    local.build(f"{EXPERIMENT}/trials.csv")
    with ThreadPoolExecutor() as pool:
        run = pool.submit(work.snakemake, FITS)
        wait_until(lambda: list((work.path / FITS).parent.glob(".*partial*")), "the fit", 600)
        slurm.output("scancel", slurm.jobs(work.path, "%i")[-1][0])  # After the lookups' job.
    return run.result()


@pytest.fixture(scope="module")
def runs(slurm, tmp_path_factory):
    """Gives the working folder and the finished process of a scenario under a profile."""
    started = {}
    with ThreadPoolExecutor(9) as pool:
        for profile in ("slurm", "generic"):
            for scenario in (demo, own_study, failing, cancelled):
                work = slurm.workdir(tmp_path_factory.mktemp(profile) / "a lab", profile)
                started[scenario, profile] = (
                    work,
                    pool.submit(scenario, work, profile if scenario is demo else slurm),
                )
        local = Workdir(tmp_path_factory.mktemp("local"))
        local.config |= SMALL_DEMO
        started[demo, "local"] = local, pool.submit(local.snakemake, *TABLES)
        yield lambda *key: (started[key][0], started[key][1].result())


def test_with_accounting_the_account_is_charged(runs, slurm_with_accounting, tmp_path):
    """Asks for `runs` so that they go on meanwhile."""
    slurm_with_accounting.workdir(tmp_path, "slurm").build(f"{EXPERIMENT}/trials.csv")
    charged = slurm_with_accounting.output("sacct", "-nXP", "--format=Account,Partition,State")
    assert charged == "our-lab|other-one|COMPLETED\n"


@both_profiles
def test_the_demo_gives_the_tables_and_records_of_a_local_run(runs, profile):
    (work, run), (local, local_run) = runs(demo, profile), runs(demo, "local")
    assert run.returncode == 0, run.stdout
    assert local_run.returncode == 0, local_run.stdout
    assert list(work.path.glob("cache/**/2.pickle")) and not list(local.path.rglob("*.pickle"))
    ours, theirs = work.contents(), local.contents()
    assert len(theirs) > len(TABLES)
    asked = [
        name for name in theirs if name.replace("provenance/", "").startswith(DEMOS[profile][1])
    ]
    assert asked and [name for name in asked if ours.get(name) != theirs[name]] == []
    assert not verify(work.path / "results", Plan(work.config)).problems


def test_both_profiles_give_the_same_figures(runs):
    ours, theirs = (runs(demo, profile)[0].contents() for profile in ("slurm", "generic"))
    assert "demo/index.html" in ours and any(name.endswith(".pdf") for name in theirs)
    assert [name for name in theirs if ours.get(name) != theirs[name]] == []


@both_profiles
def test_submissions_are_few_and_go_where_the_user_said(runs, slurm, profile):
    work, run = runs(demo, profile)
    jobs = slurm.jobs(work.path, "%P", "%a", "%T", "%C")
    assert 2 < len(jobs) < 50
    assert {job[:3] for job in jobs} == {("other-one", "our-lab", "COMPLETED")}
    assert "Trying to restart" not in run.stdout
    assert {job[3] for job in jobs} <= {"1", "2"}


@both_profiles
def test_conflab_run_submits_a_labs_own_study(runs, slurm, profile):
    work, run = runs(own_study, profile)
    assert run.returncode == 0, run.stderr
    assert slurm.jobs(work.path, "%T") == [("COMPLETED",)]
    assert list(work.path.glob("results/lines/experiments/*/trials.csv"))


@both_profiles
def test_a_failing_job_gets_more_memory_and_is_reported_with_its_log(runs, slurm, profile):
    work, run = runs(failing, profile)
    assert run.returncode
    [(message, logs)] = re.findall(r"^(Error: .*)\n\(Log: (.*)\)$", run.stdout, re.MULTILINE)
    logs = [work.path / log for log in logs.split(", ")]
    assert logs[0].name == "clean.log" and message in logs[0].read_text()
    assert all(log.is_file() for log in logs)
    first, second = (int(memory.rstrip("M")) for (memory,) in slurm.jobs(work.path, "%m"))
    assert second == 2 * first


@both_profiles
def test_a_job_that_the_scheduler_ends_is_run_again(runs, slurm, profile):
    work, run = runs(cancelled, profile)
    assert run.returncode == 0, run.stdout
    assert slurm.jobs(work.path, "%T")[-2:] == [("CANCELLED",), ("COMPLETED",)]
    assert not verify(work.path / "results", Plan(work.config)).problems
    assert (work.path / FITS).is_file() and not list(work.path.rglob(".*partial*"))


@both_profiles
def test_a_wrong_partition_is_named_as_a_cause(slurm, tmp_path, profile):
    work = slurm.workdir(tmp_path, profile)
    work.prefix += ["SBATCH_PARTITION=misspelt"]
    run = work.snakemake(f"{EXPERIMENT}/trials.csv", "--retries=0")
    assert run.returncode and "Check the account and the partition" in run.stdout, run.stdout


def test_downloads_run_on_the_submit_host(slurm, tmp_path):
    run = slurm.workdir(tmp_path, "slurm").snakemake("data/comay2023/data_experiment1.csv")
    assert "could not be downloaded" in run.stdout  # This cluster has no internet.
    assert slurm.jobs(tmp_path, "%i") == []
