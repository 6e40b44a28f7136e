"""Why the best two-choice model fits best, in words."""

from collections.abc import Iterator

import pandas as pd

from conflab.lab.model_verdict import labels_of
from conflab.lab.two_choice.signatures import SIGNATURES
from conflab.review.numbers import fixed
from conflab.review.winners import people
from conflab.review.wording import joined

BASELINE = "sdt"
# A signature is named if the rival misses it by this many standard errors more than the winner.
CLEAR_MISS = 2


def reason(signatures: pd.DataFrame, overview: pd.DataFrame) -> Iterator[str]:
    """What the best model assumes, and the signature in which it most improves on its rival."""
    if overview["aic_above_best"].isna().all():
        return
    best, labels = overview.iloc[0], labels_of(overview)
    text = f"What {best['label']} assumes: {best['assumes'][0].lower()}{best['assumes'][1:]}"
    if pd.notna(same := best["same_as"]) and same:
        text += f" In this design it is the same model as {joined(same.split(', '))}."
    own, other = (
        signatures[signatures["model"] == model].set_index("signature")
        for model in (best["model"], rival(overview))
    )
    misses = [(rows["predicted"] - rows["observed"]).abs() for rows in (own, other)]
    gain = ((misses[1] - misses[0]) / own["sem"].where(own["sem"] > 0)).dropna()
    if len(gain) and gain.max() > CLEAR_MISS:
        mark = gain.idxmax()
        observed, sem, ours, theirs = (
            fixed(str(x))
            for x in (*own.loc[mark, ["observed", "sem", "predicted"]], other["predicted"][mark])
        )
        text += (
            f" Its clearest gain over {labels[rival(overview)]} is in the {SIGNATURES[mark]}, "
            f"which was {observed} (SE {sem}). {best['label']} predicts {ours}, and "
            f"{labels[rival(overview)]} {theirs}."
        )
    yield text


def rival(overview: pd.DataFrame) -> str:
    """SDT, of which the others are variations, or else the worst model."""
    models = overview["model"].tolist()
    return BASELINE if BASELINE in models[1:] else models[-1]


def behind_the_m_ratio(overview: pd.DataFrame) -> Iterator[str]:
    for own in overview[overview["model"] == "itgcm"].itertuples():
        if own.poor > own.tested / 2:
            yield (
                f"ITGcm, the model behind meta-d′, fits {own.poor:,} of {people(own.tested)} "
                "poorly, so the M-ratio may reflect more than metacognitive efficiency here."
            )
