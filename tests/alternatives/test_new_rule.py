import re

import yaml

from harness import PROJECT, Workdir


def test_the_example_in_the_docs_adds_a_rule(tmp_path):
    page = (PROJECT / "docs" / "extending.md").read_text()
    code, settings = (
        re.search(rf"```{kind}\n(.*?)```", page, re.S)[1] for kind in ("python", "yaml")
    )
    project = Workdir.with_own_code(tmp_path)
    with (tmp_path / "workflow/conflab/models/alternatives/rules.py").open("a") as rules:
        rules.write(code)
    project.config["studies"] = {"comay2023": yaml.safe_load(settings)}
    fits = project.table("demo/comay2023/experiments/5/trial_level/fits")
    sums = fits.groupby("model")["log_likelihood"].sum()
    assert fits["converged"].all()
    # The demo's participants follow a rule that is linear in the largest posterior.
    assert 0 < sums["difference"] - sums["purity"] < 0.1 * len(fits) * 120
