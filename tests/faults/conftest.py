"""A small study that is fitted and recovered in batches, and its results from an untroubled run."""

import pytest

from harness import Workdir, wait_until

RECOVERY = {"replicates": 1, "participants": 3, "generating": ["ideal"]}
FIT = {"experiments": ["study1_gdp"], "models": ["ideal", "bias"], "profile": False}
DEMO = {
    "experiments": {"study1_gdp": {"simulate": {"participants": 4}}},
    "fits": {"joint": FIT | {"recovery": RECOVERY}},
}
STALL = """
import pathlib, tempfile, time

def make_drafts_and_stall(*arguments, make=tempfile.mkdtemp, **options):
    folder = pathlib.Path(make(*arguments, **options))
    if {at!r} in folder.name and any(folder.parent.glob({after!r})):
        (flag := pathlib.Path(__file__).with_name("stalled")).touch()
        while flag.exists():
            time.sleep(0.05)
    return str(folder)

tempfile.mkdtemp = make_drafts_and_stall
"""


class Small(Workdir):
    fits = "results/demo/dual_decision/experiments/study1_gdp/joint/fits.csv"
    recovery = "results/demo/dual_decision/experiments/study1_gdp/joint/model_recovery.csv"

    def __init__(self, path, batch_size=2):
        super().__init__(path)
        self.config |= {"batch_size": batch_size, "studies": {"dual_decision": {"demo": DEMO}}}
        self.batches = self.path / "cache/demo/dual_decision/study1_gdp/joint/fit"

    def start_and_stall(self, hook, at, after="*", **options):
        """A run held in the job for `at`, once `after` exists, until hook/stalled is removed."""
        (hook / "sitecustomize.py").write_text(STALL.format(at=at, after=after))
        path = f"PYTHONPATH={hook}:{self.project / 'workflow'}"
        usual, self.prefix = self.prefix, [*self.prefix, "env", path]
        run = self.start(self.fits, "--cores=1", **options)
        self.prefix = usual
        wait_until((hook / "stalled").exists, f"the job for {at}")
        return run

    def tables(self):
        """Without the records, whose commit may change while the tests run."""
        return {name: data for name, data in self.contents().items() if ".json" not in name}


@pytest.fixture(scope="session")
def make_small(tmp_path_factory):
    return lambda **options: Small(tmp_path_factory.mktemp("small"), **options)


@pytest.fixture
def small(make_small):
    return make_small()


@pytest.fixture(scope="session")
def clean(make_small):
    """All participants in one job, on one core."""
    return make_small(batch_size=100).build(Small.recovery, "--cores=1")


@pytest.fixture(scope="session")
def clean_fits(clean):
    """What a run that stops at the fits should leave."""
    return {name: data for name, data in clean.tables().items() if "recovery" not in name}
