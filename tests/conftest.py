import pytest
from hypothesis import settings

from harness import MIRROR, Workdir

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a built folder go to one process, so that it is built once."""
    for item in items:
        shared = [
            name for name in ("demo", "real", "toy", "clean", "ward") if name in item.fixturenames
        ]
        item.add_marker(pytest.mark.xdist_group(shared[0] if shared else item.path.stem))


@pytest.fixture(scope="session")
def mirror():
    """The folder of public data files."""
    if not MIRROR.is_dir():
        pytest.skip(f"needs the public data, and there is no mirror at {MIRROR}")
    return MIRROR


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """A working folder with no public data, shared so that each result is built once."""
    return Workdir(tmp_path_factory.mktemp("demo"))


@pytest.fixture(scope="session")
def real(mirror, tmp_path_factory):
    """A shared working folder that takes the public data from the mirror."""
    return Workdir(tmp_path_factory.mktemp("real"), mirrors=[mirror])
