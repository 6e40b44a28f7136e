"""The examples' simulated trials. `python -m conflab.lab.examples` writes the tutorial's again."""

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from conflab.engine.locations import RESOURCES
from conflab.models.alternatives.observer import observe
from conflab.models.alternatives.rules import RULES
from conflab.models.alternatives.value_task import ValueTask
from conflab.seeds import stable_rng

CONTRASTS = {4: 0.7, 8: 1.3, 16: 2.0}  # per cent, with the usual d′
# The SD of the noise that is added to the evidence before it is rated.
RATING_NOISE = {"control": 0.9, "trained": 0.45}
# Of the example `questionnaire`, in the log M-ratio, named as in the table group_m_ratio.
TRUE_EFFECTS = {
    "mean": -0.25,
    "group: patient − control": -0.35,
    "anxiety": -0.15,
    "task: perception − memory": -0.25,
    "task: correlation of memory and perception": 0.6,
}
TASK_SD = 0.35


def two_choices(participants: int = 20, trials: int = 360) -> pd.DataFrame:
    """Left or right at three contrasts, under two instructions, in two groups."""
    rng, count = stable_rng("example", participants, trials), participants * trials
    person, cell = np.divmod(np.arange(count), trials)
    cell = rng.permuted(cell.reshape(participants, -1), axis=1).ravel()
    contrast, speed, right = np.array([*CONTRASTS])[cell % 3], cell // 3 % 2, cell // 6 % 2
    ability, bias, caution = rng.normal(0, [[0.15], [0.15], [0.2]], (3, participants))[:, person]
    d_prime = np.array([*CONTRASTS.values()])[cell % 3] * np.exp(ability) * (1 - 0.2 * speed)
    evidence = rng.normal((right - 0.5) * d_prime + bias)
    noise = np.array([*RATING_NOISE.values()])[person % 2]
    rated = np.abs(evidence) + rng.normal(caution, noise)
    confidence = 1.0 + np.digitize(rated, [0.3, 0.9, 1.6])
    decision_rt = 250 + rng.lognormal(6.3 - 0.35 * speed - 0.15 * np.abs(evidence) + caution, 0.35)
    confidence_rt = 150 + rng.lognormal(6.1 - 0.06 * confidence, 0.4)
    unrated, slips = rng.random((2, count)) < 0.005
    return pd.DataFrame(
        {
            "subject": np.array([f"{n:03}" for n in range(1, participants + 1)])[person],
            "group": np.array([*RATING_NOISE])[person % 2],
            "contrast": contrast,
            "instruction": np.where(speed, "speed", "accuracy"),
            "stimulus": np.where(right, "R", "L"),
            "response": np.where(evidence > 0, "R", "L"),
            "confidence": np.where(unrated, -99, confidence).astype(int),
            "rt": np.where(slips, 90, decision_rt).astype(int),
            "rt_conf": np.where(unrated, -99, confidence_rt).astype(int),
            "simulated": True,
        }
    )


def several_options(participants: int = 6, trials: int = 240) -> pd.DataFrame:
    """The longest of two or three lines, rated on a slider by the rule `difference`."""
    rng, count = stable_rng("options", participants, trials), participants * trials
    shown = 2 + np.arange(count) % 2
    gaps = np.column_stack([rng.choice([2, 5, 10], count), rng.choice([10, 15, 40], count)])
    gaps = np.where(shown[:, None] > [1, 2], gaps, np.nan)
    stimuli = ValueTask().stimuli({"gaps": gaps, "alternatives": shown})
    ranks, raw = observe(ValueTask(), RULES["difference"], stimuli, 5, 20, rng)
    # Each option's place on the screen, best first. A third place is empty if two were shown.
    places = np.argsort(rng.random((count, 3)) + (shown[:, None] <= np.arange(3)), axis=1)
    lengths = np.empty((count, 3))
    np.put_along_axis(lengths, places, 100 - np.column_stack([np.zeros(count), gaps]), axis=1)
    table = pd.DataFrame(lengths, columns=["length1", "length2", "length3"]).astype("Int64")
    table.insert(0, "subject", 1 + np.arange(count) // trials)
    return table.assign(
        lines=shown,
        chosen=1 + places[np.arange(count), ranks - 1],
        confidence=np.clip(rng.normal(25 + 65 * raw, 9), 0, 100).round().astype(int),
        simulated=True,
    )


def questionnaire(participants: int = 80, trials: int = 480) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Trials whose M-ratios follow `TRUE_EFFECTS`, and a table of the people behind them."""
    rng, true = stable_rng("questionnaire", participants, trials), TRUE_EFFECTS
    patient, score = np.arange(participants) % 2, rng.normal(40, 10, participants).round()
    person, cell = np.divmod(np.arange(participants * trials), trials)
    cell = rng.permuted(cell.reshape(participants, -1), axis=1).ravel()
    high, memory, right = cell % 2, cell // 2 % 2, cell // 4 % 2
    shared = true["task: correlation of memory and perception"]
    # People's deviations are made unrelated to the predictors, so the sample has the true effects.
    drawn = [np.ones(participants), patient, score, *rng.normal(size=(2, participants))]
    own = np.linalg.qr(np.transpose(drawn))[0][:, 3:] * np.sqrt(participants - 1)
    own = own @ np.linalg.cholesky([[1, shared], [shared, 1]]).T
    usual = true["mean"] + true["group: patient − control"] * (patient - 0.5)
    usual += true["anxiety"] * (score - score.mean()) / score.std(ddof=1)
    by_task = true["task: perception − memory"] * (0.5 - memory) + TASK_SD * own[person, memory]
    ability, bias, caution = rng.normal(0, [[0.15], [0.15], [0.2]], (3, participants))[:, person]
    mean = (right - 0.5) * np.where(high, 1.9, 1.2) * np.exp(ability) - bias
    response = rng.normal(mean) > 0
    # Maniscalco and Lau's model: the rated evidence is normal, and on the side of the response.
    rated_mean = np.exp(usual[person] + by_task) * np.where(response, mean, -mean)
    rated = rated_mean - ndtri(rng.random(len(person)) * ndtr(rated_mean))
    names = np.array([f"P{n:02}" for n in range(1, participants + 1)])
    table = {
        "subject": names[person],
        "task": np.where(memory, "memory", "perception"),
        "strength": 1 + high,
        "stimulus": np.where(right, "R", "L"),
        "response": np.where(response, "R", "L"),
        "confidence": 1 + np.digitize(rated * np.exp(caution), [0.5, 1.0, 1.6]),
    }
    people = {"subject": names, "group": np.where(patient, "patient", "control")}
    return (
        pd.DataFrame(table).assign(simulated=True),
        pd.DataFrame(people).assign(anxiety=score.astype(int), simulated=True),
    )


if __name__ == "__main__":
    two_choices().to_csv(RESOURCES / "examples" / "trials.csv", index=False)
    several_options().to_csv(RESOURCES / "examples" / "lines.csv", index=False)
