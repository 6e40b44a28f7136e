"""New columns from old: a part of a text, bins of a number, or the distance between two."""

from itertools import pairwise

import numpy as np
import pandas as pd

from conflab.errors import InputError
from conflab.lab.reading.table import Rows, Settings, categories, respelled
from conflab.trials.columns import numbers
from conflab.trials.rows import unwrapped


def sources_of(derive: Settings) -> list[str]:
    return [own[key] for own in derive.values() for key in ("column", "minus") if key in own]


def with_parts(rows: Rows, derive: Settings) -> Rows:
    """Parts are split from the files' own text, so that `keep` and the roles can use them."""
    for name, own in derive.items():
        if "split" in own and own["column"] in rows.cells:
            rows = rows.with_columns({name: _part(rows.cells[own["column"]], own)})
    return rows


def check_parts(trials: Rows, derive: Settings) -> None:
    for name, own in derive.items():
        if "split" in own:
            whole = trials.cells[own["column"]]
            complaint = f"has no part {own['part']} between '{own['split']}'. Check 'derive.{name}'"
            there = (trials.cells[name] != "") | whole.isin(["", "NaN"])
            trials.require(there, own["column"], complaint)


def with_numbers(rows: Rows, trials: np.ndarray, person: pd.Series, derive: Settings) -> Rows:
    """Bins are set by the `trials`, and then given to all the rows."""
    for name, own in derive.items():
        if "split" in own:
            continue
        for source in sources_of({name: own}):
            numbers(rows.only(trials), source)
        values = rows.as_numbers(own["column"])
        if "minus" in own:
            values = (values - rows.as_numbers(own["minus"])).abs()
            if period := own.get("period"):
                values = np.minimum(values % period, period - values % period)
            text = values.round(12).astype(str).fillna("")
        else:
            text = _binned(name, values, rows.cells.index[trials], person, own)
        rows = rows.with_columns({name: categories(text)})
    return rows


def bin_labels(own: Settings) -> list[str]:
    """From the lowest bin to the highest."""
    if "labels" in own or "bins" in own:
        return own.get("labels") or [str(number + 1) for number in range(own["bins"])]
    cuts = [f"{cut:g}" for cut in own["cuts"]]
    middle = [f"{low} to under {high}" for low, high in pairwise(cuts)]
    return [f"under {cuts[0]}", *middle, f"{cuts[-1]} or more"]


def _part(text: pd.Series, own: Settings) -> pd.Series:
    # An empty separator is what a space becomes in a study file.
    separator, place = own["split"] or None, own["part"] - (own["part"] > 0)

    def part(cell: str) -> str:
        parts = unwrapped(cell).split(separator)
        return parts[place].strip() if -len(parts) <= place < len(parts) else ""

    return respelled(text, part)


def _binned(
    name: str, values: pd.Series, trials: pd.Index, person: pd.Series, own: Settings
) -> np.ndarray:
    """A value at a cut goes to the bin above it, and one at a quantile to the bin below."""
    if "cuts" in own:
        bins = np.searchsorted(own["cuts"], values, side="right")
    else:
        each, shares = (
            values[trials].groupby(person[trials]),
            np.arange(1, own["bins"]) / own["bins"],
        )
        if each.nunique().max() > 1:
            edges = each.quantile(shares).unstack().reindex(person.reindex(values.index)).to_numpy()
        else:  # A questionnaire's score, say. Each person counts once.
            edges = each.first().quantile(shares).to_numpy()[None]
        bins = (values.to_numpy()[:, None] > edges).sum(axis=1)
        values = values.where(np.broadcast_to(~np.isnan(edges[:, 0]), len(values)))
    if values[trials].isna().all():
        raise InputError(f"'derive.{name}': no trial has a number in column '{own['column']}'.")
    return np.array([*bin_labels(own), ""], object)[np.where(values.isna(), -1, bins)]
