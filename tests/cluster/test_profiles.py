"""Both profiles on a real Slurm. The runs start together, since much of each is waiting.

Each job starts Python anew on a cluster, so the runs are the smallest that use every stage.
"""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest

from conflab.engine.plan import Plan
from conflab.provenance.verify import verify
from harness import PROJECT, Workdir, wait_until

pytestmark = pytest.mark.cluster
PROFILES = ("slurm", "generic")

TRIALS = "results/demo/dual_decision/experiments/study1_gdp/trials.csv"
FIGURE = "results/demo/dual_decision/figures/predictions_study1_gdp_joint.pdf"
ANOVA = "results/demo/comay2023/experiments/1/anova.csv"


def one_experiment(settings):
    return {"studies": {"dual_decision": {"demo": {"experiments": {"study1_gdp": settings}}}}}


def demo(work, slurm, batch_size=5):
    """Parts of two studies, with a fit in two batches."""
    work.config |= one_experiment({"simulate": {"participants": 8}}) | {"batch_size": batch_size}
    return work.snakemake(FIGURE, ANOVA)


def own_study(work, slurm):
    """Through one profile up to the report, and through the other only to the trials."""
    shutil.copytree(PROJECT / "resources" / "examples", work.path, dirs_exist_ok=True)
    targets = [] if work.profile == "slurm" else ["results/lines/experiments/1/trials.csv"]
    return work.conflab_run("lines.yaml", *targets)


def failing(work, slurm):
    """These trials have no times to exclude by."""
    work.config |= one_experiment({"exclude": {"min_rt": 0.2}})
    return work.snakemake(TRIALS, "--retries=1")


def misspelt(work, slurm):
    work.prefix += ["SBATCH_PARTITION=misspelt"]
    return work.snakemake(TRIALS, "--retries=0")


def start_and_hold(work):
    """The running process, and Slurm's number for its job, which has written but not finished."""
    (work.path / "hold").touch()
    work.prefix += [f"PYTHONPATH={PROJECT}/tests/cluster/holding:{PROJECT}/workflow"]
    process = work.start(TRIALS)
    held = work.path / "held"
    wait_until(lambda: held.exists() or process.poll() is not None, "the job to be held", 900)
    assert held.exists(), process.communicate()[0]
    return process, held.read_text()


def output_of(process):
    """What a run printed, once it has succeeded. One that waits for ever fails the test."""
    try:
        output, _ = process.communicate(timeout=900)
    finally:
        process.kill()
    assert process.returncode == 0, output
    return output


def check_second_attempt(work, slurm, first_state):
    assert slurm.ended_jobs(work.path, "%T") == [(first_state,), ("COMPLETED",)]
    assert not verify(work.path / "results", Plan(work.config)).problems
    assert (work.path / TRIALS).is_file() and not list(work.path.rglob(".*partial*"))


def cancelled(work, slurm):
    process, job = start_and_hold(work)
    slurm.output("scancel", job)  # As at a time limit.
    return output_of(process)


def after(*scenarios, profiles=PROFILES):
    """Give a test each of these scenarios' `outcome`, under each profile."""
    cases = list(product(scenarios, profiles))
    names = [f"{scenario.__name__}-{profile}" for scenario, profile in cases]
    return pytest.mark.parametrize("case", cases, ids=names)


@pytest.fixture(scope="module")
def runs(request, slurm, tmp_path_factory):
    """Starts every scenario that one of the chosen tests will ask for."""
    ours = [item for item in request.session.items if "outcome" in item.fixturenames]
    cases = dict.fromkeys(
        item.callspec.params["case"] for item in ours if item.path == request.path
    )
    with ThreadPoolExecutor(len(cases) + 1) as pool:
        for scenario, profile in cases:
            work = slurm.workdir(tmp_path_factory.mktemp(profile) / "a lab", profile)
            cases[scenario, profile] = work, pool.submit(scenario, work, slurm)
        yield cases


@pytest.fixture
def outcome(runs, case):
    """A scenario's working folder and its finished process."""
    work, started = runs[case]
    return work, started.result()


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    work = Workdir(tmp_path_factory.mktemp("local"))
    run = demo(work, slurm=None, batch_size=100)
    assert run.returncode == 0, run.stdout
    return work


@pytest.mark.usefixtures("runs")  # So that they go on meanwhile.
def test_a_job_whose_node_dies_is_run_again(slurm_of_ones_own, tmp_path):
    slurm = slurm_of_ones_own
    folders = {profile: slurm.workdir(tmp_path / f"{profile} lab", profile) for profile in PROFILES}
    folders["generic"].config["node_timeout"] = 30
    with ThreadPoolExecutor() as pool:
        held = dict(zip(PROFILES, pool.map(start_and_hold, folders.values()), strict=True))
    slurm.cut_power()
    outputs = {profile: output_of(process) for profile, (process, _) in held.items()}
    assert f"job {held['generic'][1]} gave no sign of life for 30 s" in outputs["generic"]
    for work in folders.values():
        check_second_attempt(work, slurm, "NODE_FAIL")


def test_with_accounting_the_account_is_charged(slurm_with_accounting, tmp_path):
    slurm_with_accounting.workdir(tmp_path, "slurm").build(TRIALS)
    charged = slurm_with_accounting.output("sacct", "-nXP", "--format=Account,Partition,State")
    assert charged == "our-lab|other-one|COMPLETED\n"


def test_downloads_run_on_the_submit_host(slurm, tmp_path):
    run = slurm.workdir(tmp_path, "slurm").snakemake("data/comay2023/data_experiment1.csv")
    assert "could not be downloaded" in run.stdout  # This cluster has no internet.
    assert slurm.jobs(tmp_path, "%i") == []


@after(demo)
def test_tables_figures_and_records_are_those_of_a_local_run(local, outcome):
    work, run = outcome
    assert run.returncode == 0, run.stdout
    assert list(work.path.glob("cache/**/2.pickle")) and not list(local.path.rglob("*.pickle"))
    ours, theirs = work.contents(), local.contents()
    assert FIGURE.removeprefix("results/") in theirs
    assert [name for name in ours | theirs if ours.get(name) != theirs.get(name)] == []
    assert not verify(work.path / "results", Plan(work.config)).problems


@after(demo, own_study)
def test_submissions_are_few_and_go_where_the_user_said(outcome, slurm):
    work, run = outcome
    assert run.returncode == 0, run.stderr or run.stdout
    jobs = slurm.ended_jobs(work.path, "%P", "%a", "%T", "%C")
    steps = [log for log in work.path.glob("logs/**/*.log") if log.parent.name != "cluster"]
    assert len(jobs) < min(len(steps), 20)
    assert {job[:3] for job in jobs} == {("other-one", "our-lab", "COMPLETED")}
    assert {job[3] for job in jobs} <= {"1", "2"}


@after(own_study, profiles=["slurm"])
def test_conflab_run_takes_a_labs_own_study_to_its_report(outcome):
    work, run = outcome
    assert run.returncode == 0, run.stderr
    assert {"index.html", "lines/report.html", "lines/figures/recovery.pdf"} <= set(work.contents())
    assert not verify(work.path / "results").problems


@after(failing)
def test_a_failing_job_gets_more_memory_and_is_reported_with_its_log(outcome, slurm):
    work, run = outcome
    assert run.returncode
    [(message, logs)] = re.findall(r"^(Error: .*)\n\(Log: (.*)\)$", run.stdout, re.MULTILINE)
    logs = [work.path / log for log in logs.split(", ")]
    assert logs[0].name == "clean.log" and message in logs[0].read_text()
    assert all(log.is_file() for log in logs)
    first, second = (int(memory.rstrip("M")) for (memory,) in slurm.jobs(work.path, "%m"))
    assert second == 2 * first


@after(cancelled)
def test_a_job_that_the_scheduler_ends_is_run_again(outcome, slurm):
    check_second_attempt(outcome[0], slurm, "CANCELLED")


@after(misspelt)
def test_a_wrong_partition_is_named_as_a_cause(outcome):
    run = outcome[1]
    assert run.returncode and "Check the account and the partition" in run.stdout, run.stdout
