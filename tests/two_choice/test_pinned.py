"""A study file that pins its data, and the worked example that uses one."""

import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml

from conflab import api
from conflab.cli.example import example
from conflab.cli.run import _mirrors
from conflab.lab.examples import two_choices
from conflab.lab.study_file import load_study_file

BODY = two_choices(2, 24).to_csv(index=False).encode()
STUDY = {
    "name": "pinned",
    "data": "raw/trials.csv",
    "columns": {"participant": "subject", "confidence": "confidence"},
    "confidence_scale": [1, 4],
    "missing": [-99],
}


@pytest.fixture
def pinned(tmp_path):
    """Writes a study file whose data are on a loopback server. `served` is a mirror too."""
    (tmp_path / "served" / "raw").mkdir(parents=True)
    (tmp_path / "served" / "raw" / "trials.csv").write_bytes(BODY)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()

        def write(address="raw/trials.csv?key=hidden", **changes):
            pin = {"file": STUDY["data"], "sha256": hashlib.sha256(BODY).hexdigest()}
            pin["url"] = f"http://127.0.0.1:{server.server_port}/{address}"
            path = tmp_path / "lab" / "study.yaml"
            path.parent.mkdir(exist_ok=True)
            path.write_text(yaml.safe_dump(STUDY | {"sources": [pin | changes]}))
            return path

        yield write
        server.shutdown()


def test_a_pinned_file_is_fetched_once_and_credited_without_its_address(pinned):
    study = api.Study.from_file(pinned(credit="a simulation", licence="CC0"))
    assert "The data are from a simulation. Licence: CC0." in set(
        study.table("findings")["finding"]
    )
    assert "hidden" not in str(study._study.settings)
    assert load_study_file(pinned("gone"))[1][0].read_bytes() == BODY


def test_a_mirror_comes_before_the_address(pinned, tmp_path):
    mirrors = _mirrors(["-n", "--config", "seed=2", f"data_mirrors=[none, '{tmp_path}/served']"])
    assert load_study_file(pinned("gone"), mirrors)[1][0].read_bytes() == BODY


def test_a_changed_file_is_refused_and_left_as_it_is(pinned):
    (file,) = load_study_file(pinned())[1]
    file.write_bytes(BODY + b"\n")
    with pytest.raises(api.InputError, match="is not the pinned file"):
        load_study_file(pinned())
    assert file.read_bytes() == BODY + b"\n"


@pytest.mark.parametrize(
    ("changes", "fetch", "message"),
    [
        ({"address": "gone"}, True, "answered 404"),
        ({"file": "../trials.csv"}, True, "outside the study file's folder"),
        ({"file": "analysis.py"}, True, "End it with one of"),
        ({"sha256": "abc"}, True, "sha256sum"),
        ({"url": "trials.csv"}, True, "starts with https"),
        ({}, False, "has not been fetched"),
    ],
)
def test_a_bad_pin_leaves_no_file(pinned, tmp_path, changes, fetch, message):
    with pytest.raises(api.InputError, match=message):
        load_study_file(pinned(**changes), fetch=fetch)
    left = {
        file.name for file in tmp_path.rglob("*") if file.is_file() and "served" not in file.parts
    }
    assert left == {"study.yaml"}


def test_the_worked_example_says_which_model_fits_and_why(mirror, tmp_path):
    example(["hellmann2023", str(tmp_path)], [str(mirror)])
    with (tmp_path / "hellmann2023.yaml").open("a") as file:
        file.write("models: {recovery: {replicates: 0}}\n")  # It would be most of this test's time.
    study = api.Study.from_file(tmp_path / "hellmann2023.yaml")
    text = " ".join(study.table("findings").query("not simulated")["finding"])
    assert "Hellmann" in text and "the best model is WEV for 16" in text
    assert "WEV is not a full account" in text and "rating of errors with each easier" in text
    slopes = study.table("signatures").query("signature == 'error_slope'").set_index("model")
    assert slopes["predicted"]["sdt"] < 0 < slopes["predicted"]["wev"]
    assert not {"age", "gender"} & set(study.table("trials"))
