"""The hierarchical M-ratio: its mean, spread, effects, correlation and shrunken estimates."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.special import ndtr, ndtri

from calibration.harness import Outcome, check, misses
from calibration.rating_observers import ABILITY, CAUTION, CRITERIA, SCALE
from conflab.stats.group.m_ratio import Design, Method, group_m_ratio
from conflab.stats.group.terms import Group

BIAS = 0.2
# The true effects, wherever a scenario has groups or tasks. Patients, anxious people and the second
# task also have a lower d′, which must not leak into these.
GROUP, SLOPE, TASK, CORRELATION = -0.3, 0.2, -0.25, 0.5
LOWER_D_PRIME = 0.2
# People see that a level is easy, and lower their log rating criteria by this per unit of d′.
EASE = 0.25


@dataclass(frozen=True)
class Sample:
    """`mean` and `sd` are of the log M-ratio, or with `linear` of the M-ratio itself."""

    people: tuple[int, ...]
    trials: int
    d_primes: tuple[float, ...] = (1.5,)
    mean: float = -0.2
    sd: float = 0.4
    tasks: int = 1
    linear: bool = False

    def __str__(self) -> str:
        return (
            f"{' + '.join(map(str, self.people))} people, {self.trials} trials"
            + f" in each of {self.tasks} tasks" * (self.tasks > 1)
            + f", d′ {', '.join(f'{d:g}' for d in self.d_primes)}, "
            + f"{'log ' * (not self.linear)}M-ratio {self.mean:g} ± {self.sd:g}"
        )

    @property
    def design(self) -> Design:
        within = {"task": [0, 1]} if self.tasks > 1 else {}
        if len(self.people) == 1:
            return Design(within=within)
        return Design({"group": [0, 1]}, within, ["score"])

    @property
    def truth(self) -> dict[str, float]:
        """With two tasks, a person has no one value for the mean and the SD to describe."""
        effects = {"group: 1 − 0": GROUP, "score": SLOPE}
        if self.tasks == 1:
            levels = {"group: 0": self.mean - GROUP / 2, "group: 1": self.mean + GROUP / 2}
            return {"mean": self.mean, "sd": self.sd} | effects | levels
        return effects | {
            "task: 0": self.mean - TASK / 2,
            "task: 1": self.mean + TASK / 2,
            "task: 1 − 0": TASK,
            "(task: 1 − 0) × (group: 1 − 0)": 0,
            "task: correlation of 0 and 1": CORRELATION,
        }

    def draw(self, rng: Generator) -> tuple[pd.DataFrame, np.ndarray]:
        """The trials, and each person's true value in each task."""
        size, grouped = sum(self.people), len(self.people) > 1
        group, score = np.repeat(np.arange(len(self.people)), self.people), rng.normal(size=size)
        score = (score - score.mean()) / score.std(ddof=1)
        shape = np.where(np.eye(self.tasks), 1, CORRELATION)
        values = self.mean + self.sd * rng.multivariate_normal(np.zeros(self.tasks), shape, size)
        values += grouped * (GROUP * (group - 0.5) + SLOPE * score)[:, None]
        values += TASK * (np.arange(self.tasks) - (self.tasks - 1) / 2)
        person, task, trial = np.indices((size, self.tasks, self.trials)).reshape(3, -1)
        stimulus, level = trial % 2, trial // 2 % len(self.d_primes)
        ability, bias, caution = rng.normal(0, [[ABILITY], [BIAS], [CAUTION]], (3, size))[:, person]
        ability -= LOWER_D_PRIME * (task + grouped * (group + score / 2)[person])
        usual = np.array(self.d_primes)[level]
        mean = (stimulus - 0.5) * usual * np.exp(ability) - bias
        response = 1 * (rng.normal(mean) > 0)
        m_ratio = (values if self.linear else np.exp(values))[person, task]
        rated_mean = m_ratio * mean * (2 * response - 1)
        rated = rated_mean - ndtri(rng.random(len(person)) * ndtr(rated_mean))
        rating = np.digitize(rated * np.exp(caution + EASE * (usual - 1.3)), CRITERIA)
        columns = {"participant": person, "group": group[person], "score": score[person]}
        columns |= {"task": task, "level": level, "stimulus": stimulus, "response": response}
        correct = 1.0 * (stimulus == response)
        return pd.DataFrame(columns).assign(correct=correct, confidence=1.0 + rating), values

    def fit(self, trials: pd.DataFrame, hmeta_d: bool = False) -> Group:
        difficulty = "level" if len(self.d_primes) > 1 else None
        conditions = list(self.design.within)
        method = Method(SCALE, difficulty=difficulty, conditions=conditions, hmeta_d=hmeta_d)
        return group_m_ratio(trials, method, self.design, self.linear)


def _outcomes(sample: Sample, rng: Generator, method: str) -> Iterator[Outcome]:
    trials, values = sample.draw(rng)
    group, truth = sample.fit(trials), sample.truth
    for row in pd.concat([group.terms, group.levels]).itertuples():
        if row.term in truth:
            yield misses(method, row.ci_low, row.ci_high, truth[row.term], row.term)
    if sample.tasks == 1 and not sample.linear:
        # One person from each data set, since a data set's people err together.
        first = group.people.iloc[0]
        yield misses("Shrunken M-ratios", first["ci_low"], first["ci_high"], values[0, 0])


@check(
    [
        Sample((30,), 40),
        Sample((30,), 120),
        Sample((10, 20), 60, (0.7, 1.3, 2.4), sd=0.25),
        Sample((8,), 400, (0.3, 1, 2.5), mean=-0.7),
        Sample((300,), 40),
        Sample((16,), 800, (0.3, 1, 3, 5.5), mean=0),
    ],
    covers=["lab/group_m_ratio", "lab/shrunken_m_ratios"],
    quick=40,
)
def hierarchical_m_ratio(sample: Sample, rng: Generator) -> Iterator[Outcome]:
    yield from _outcomes(sample, rng, "Hierarchical M-ratio: mean, SD, groups and covariates")


@check([Sample((10, 10), 120, tasks=2)], covers=["lab/group_m_ratio"], quick=12)
def paired_m_ratio(sample: Sample, rng: Generator) -> Iterator[Outcome]:
    yield from _outcomes(sample, rng, "Hierarchical M-ratio: conditions and their correlation")


@check(
    [Sample((30,), 80, (0.7, 2.4), mean=0, sd=0.3, linear=True)],
    covers=["lab/group_m_ratio_linear"],
    quick=30,
)
def linear_m_ratio(sample: Sample, rng: Generator) -> Iterator[Outcome]:
    yield from _outcomes(sample, rng, "Hierarchical M-ratio on a linear scale")
