"""A run that cannot get the public data still reports what needs none."""

THEORY = """
import pandas as pd

def theory():
    return pd.DataFrame({"prediction": [0.125]})
"""
WARNING = "need the public data were not made"


def test_the_report_holds_what_needs_no_data_until_the_data_come(unbuilt_toy):
    toy, study = unbuilt_toy, "workflow/conflab/studies/toy"
    (toy.path / study / "theory.py").write_text(THEORY)
    entry = "tables:\n  theory: {make: 'theory:theory', title: What theory predicts}\n"
    toy.edit(f"{study}/outputs.yaml", "tables:\n", entry)
    mirrors, toy.config["data_mirrors"] = toy.config["data_mirrors"], []
    index, page = (toy.path / "results" / name for name in ("index.html", "toy/report.html"))

    run = toy.snakemake()
    assert run.returncode and "could not be downloaded" in run.stdout
    assert f"Report of what needs no data: {index}" in run.stdout, run.stdout
    assert WARNING in index.read_text() and "What theory predicts" in page.read_text()
    checked = toy.conflab("verify")
    assert checked.returncode == 0 and "lacks results of toy" in checked.stdout, checked.stdout

    toy.config["data_mirrors"] = mirrors
    toy.build()
    assert WARNING not in index.read_text() + page.read_text()
    assert toy.pending() == set()
