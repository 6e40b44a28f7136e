"""What a session of each length can tell."""

import pandas as pd

from conflab.plots import style
from conflab.plots.sheet import Sheet
from conflab.studies.dual_decision.design import OBSERVERS
from conflab.studies.dual_decision.figures.parts import NOISE_LABEL, ratio_axis


def recovery_by_trials(recovery: pd.DataFrame) -> Sheet:
    sheet = Sheet("abc;def", 4.8)
    for model, rows in recovery.groupby("generating_model", sort=False):
        look, trials = style.model_look(model), rows["trials"]
        ends, aside = (rows["right_low"], rows["right_high"]), 2 * OBSERVERS.index(str(model)) - 3
        sheet["a"].means(model, trials, rows[f"chosen_{model}"], *ends, aside, **look)
        for name, estimates, detected in (("bias", "b", "e"), ("noise", "c", "f")):
            if rows[f"{name}_true"].notna().any():
                median, low, high = (rows[f"{name}_{part}"] for part in ("median", "q10", "q90"))
                shift = 2 if model == "bias_noise" else -2
                sheet[estimates].means(model, trials, median, low, high, shift, **look)
                sheet[estimates].guide(y=rows[f"{name}_true"].iloc[0])
                found, low, high = (rows[f"{name}_detected{end}"] for end in ("", "_low", "_high"))
                sheet[detected].means(model, trials, found, low, high, shift, **look)
        if rows["noise_true"].notna().any():
            sheet["d"].line(model, trials, rows["noise_at_bound"], **look)
    share = "Share of sessions"
    labels = {
        "a": (share, "True model has the best AIC"),
        "b": ("Confidence bias m", "Estimates of bias"),
        "c": (NOISE_LABEL, "Estimates of noise"),
        "d": (share, "Noise estimate at a bound"),
        "e": (share, "Bias detected"),
        "f": (share, "Noise detected"),
    }
    for name, (label, title) in labels.items():
        sheet[name].describe("Trials in the session", label, title)
        sheet[name].log_scale("x")
        sheet[name].axes.set_xticks(recovery["trials"].unique())
        if label == share:
            sheet[name].axes.set_ylim(-0.03, 1.03)
    ratio_axis(sheet["b"], "y")
    sheet.legend(sheet["a"], title=f"Generating model ({recovery['n'].min()} sessions a point)")
    return sheet
