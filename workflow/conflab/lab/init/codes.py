"""Codes for a missing rating or time, such as -99, 9999, or 9 on a scale from 1 to 4."""

import re

import pandas as pd

from conflab.lab.init.draft import Draft
from conflab.lab.init.sample import Sample
from conflab.lab.reading.unanswered import TIMEOUT

_CODE = re.compile(r"-1|-?(9+|8{2,}|7{2,})|-?9+8|-10{2,}")
# A code lies this many times beyond the largest real value.
FAR = 1.5
# With so many ratings and no 8, a 9 above a scale of 7 is no rating.
MANY = 100


def measured(draft: Draft, sample: Sample, role: str, heading: str) -> pd.Series:
    """The column's numbers without such codes, which are listed under `missing`."""
    values = sample.numbers(heading)
    usual = [n for n in values[values % 1 == 0].unique() if _CODE.fullmatch(f"{n:.0f}")]
    is_code = _is_no_rating if role == "confidence" else _is_no_time
    codes = sorted(n for n in usual if is_code(n, values, values[~values.isin(usual)].dropna()))
    if role == "confidence" and _zero_has_no_time(draft, sample, values):
        codes.append(0)
    cells = sample.rows.cells[heading][values.isna()].unique()
    listed = [*(f"{n:.0f}" for n in codes), *(c for c in cells if TIMEOUT.fullmatch(c.casefold()))]
    if not draft.is_open(role):
        draft.add("missing", role if role in draft.later else heading, listed)
    elif role == "confidence" and len(draft.candidates[role]) == 1:
        draft.add("missing", role, listed)
    return values.mask(values.isin(codes))


def _is_no_rating(code: float, values: pd.Series, others: pd.Series) -> bool:
    if others.empty:
        return False
    if code == -1:  # Unless the scale is -1, 0 and 1, or runs evenly about 0.
        return others.min() >= 1 or (others.min() == 0 and others.max() > 1)
    if code < 0:
        return code < FAR * min(others.min(), -1)
    if code == 9 and others.max() <= 7 and len(others) >= MANY:
        return not (others % 1).any()
    return code > FAR * others.max() + 1


def _is_no_time(code: float, values: pd.Series, others: pd.Series) -> bool:
    if code < 0 or others.empty:
        return code < 0
    heaped = code >= 9999 and (values == code).sum() >= 3
    return code > 9 and (heaped or code > FAR * others.max())


def _zero_has_no_time(draft: Draft, sample: Sample, values: pd.Series) -> bool:
    """A rating of 0 that never took any time is one that was not given."""
    time, zero = draft.likeliest("confidence_rt"), values == 0
    if not time or not zero.any():
        return False
    timed = sample.numbers(time) > 0
    return not timed[zero].any() and timed[values > 0].mean() > 0.9
