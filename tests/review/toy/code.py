"""The code of a small study whose labels look like markup, formulas and commands."""

import pandas as pd

from conflab.plots.sheet import Sheet
from conflab.review.claims import Verdict, by_digits, claims_table
from conflab.review.sentences import Passage, passages_table


def read_trials(files, settings):
    return pd.read_csv(files[0], dtype={"participant": str}).drop(columns="email")


def write_raw_file(path, settings, rng):
    factor, participants = settings["factor"], settings["participants"]
    index = pd.MultiIndex.from_product(
        [participants, settings["levels"], range(4)], names=["participant", factor, "repeat"]
    )
    trials = index.to_frame(index=False)
    step = trials[factor].map(settings["levels"].index)
    trials["confidence"] = 0.4 + 0.1 * step + rng.normal(0, 0.03, len(trials))
    trials["decision_rt"] = 0.1 + trials["repeat"]
    trials.assign(email="someone@example.org").to_csv(path, index=False)


def claims(trials, printed):
    count, simulated = trials["participant"].nunique(), trials["simulated"].any()

    def judge(row):
        return Verdict(None, count) if row.note else by_digits(row.printed, count)

    return claims_table(printed.assign(kind="count"), {"count": judge}, simulated)


def findings(trials):
    people, simulated = trials["participant"], trials["simulated"].any()
    passages = [
        Passage(f"{people.iloc[0]} came first.", simulated, "answer"),
        Passage(f"Only {people.nunique()} took part.", simulated, "caveat"),
        Passage(f"{people.iloc[-1]} came last.", simulated, heading="The order", figure="fig01"),
    ]
    return passages_table(passages)


def squares(trials):
    numbers = pd.Series(range(-60, 60))
    table = pd.DataFrame({"label": "<b>" + numbers.astype(str), "value": numbers * numbers.abs()})
    return table.sample(frac=1, random_state=0)


def copy_of_trials(trials):
    return trials[["confidence"]]


def means(cells):
    sheet = Sheet("a", 2)
    each = cells.groupby("participant")["mean"].mean()
    sheet["a"].named_bars("mean", list(each.index), each)
    return sheet
