"""Tables of the model's solution."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import log_ndtr

from conflab.models.stopping import joint, simpler
from conflab.models.stopping.forward import decision_stops
from conflab.models.stopping.problem import Problem
from conflab.models.stopping.regimes import regime, three_interval_costs
from conflab.models.stopping.simulator import simulate
from conflab.studies.rehak.tables.problems import Settings, problems

# Of PATH_POOL trials in order of decision time, each of these groups gives the path with the
# longest second stage.
PATH_POOL, PATH_STEP = 500, 0.004
PATH_GROUPS = (slice(0, 1), slice(200, 204), slice(320, 324), slice(483, 484))
# The saved joint distribution merges this many decision intervals, and has this many bins to T_c.
MERGED, CONFIDENCE_BINS = 4, 40


def boundaries(model: Settings, costs: Settings, times: Settings) -> pd.DataFrame:
    t = np.linspace(0, times["last"], times["points"]).round(12)
    tables = [
        pd.DataFrame(
            {
                "confidence_cost": problem.confidence_cost,
                "t": t,
                "decision_boundary": problem.decision_boundary(t),
                "confidence_boundary": problem.confidence_boundary(t),
                "inner_boundary": problem.inner_boundary(t),
                "evidence_centre": problem.evidence(t, 0),
                "evidence_scale": problem.evidence(t, 1) - problem.evidence(t, 0),
            }
        )
        for problem in problems(model, costs)
    ]
    return pd.concat(tables)


def sample_paths(model: Settings, costs: Settings, seed: int) -> pd.DataFrame:
    tables = []
    for problem in problems(model, costs):
        first = problem.prior_time
        starts = np.full(PATH_POOL, first), np.full(PATH_POOL, problem.start * np.sqrt(first))
        steps: list[tuple[np.ndarray, ...]] = [(np.arange(PATH_POOL), *starts)]
        trials = simulate(problem, PATH_POOL, np.random.default_rng(seed), PATH_STEP, steps)
        trial, age, y = map(np.concatenate, zip(*steps, strict=True))
        order = np.argsort(trials.decision_time, stable=True)
        for number, group in enumerate(PATH_GROUPS, 1):
            chosen = order[group][trials.confidence_time[order[group]].argmax()]
            t, u = age[trial == chosen] - first, (y / np.sqrt(age))[trial == chosen]
            stage = np.where(t <= trials.decision_time[chosen], "decision", "confidence")
            labels = {"confidence_cost": problem.confidence_cost, "path": number, "stage": stage}
            tables.append(pd.DataFrame(labels | {"t": t, "evidence": problem.evidence(t, u)}))
    return pd.concat(tables)


def joint_distribution(model: Settings, costs: Settings) -> pd.DataFrame:
    """Cells of choice and the two times, each with its probability and its mean outcomes."""
    return pd.concat(_binned(problem) for problem in problems(model, costs))


def _binned(problem: Problem) -> pd.DataFrame:
    cells = pd.DataFrame(vars(joint.joint_distribution(problem)))
    fine = decision_stops(problem).edges
    edges = np.r_[fine[:-1:MERGED], fine[-1]]
    interval = np.searchsorted(edges[1:-1], cells["decision_time"])
    # Even in the root of time, as most second stages are brief.
    unit = (problem.confidence_deadline or 1) / CONFIDENCE_BINS**2
    keys = {
        "confidence_cost": problem.confidence_cost,
        "choice": cells["choice"].astype(int),
        "decision_from": edges[interval],
        "decision_to": edges[interval + 1],
        "confidence_to": unit * np.ceil(np.sqrt(cells["confidence_time"] / unit)) ** 2,
        "changed_mind": cells["confidence"] < 0.5,
    }
    cells["brier_score"] = cells["confidence"] * (1 - cells["confidence"])
    means = cells.columns.drop(["choice", "probability"])
    cells[means] = cells[means].mul(cells["probability"], axis="index")
    binned = cells.assign(**keys).groupby(list(keys)).sum()
    binned[means] = binned[means].div(binned["probability"], axis="index")
    return binned[binned["probability"] > 1e-10].reset_index()


def _means(cells: pd.DataFrame, problem: Problem) -> dict[str, float]:
    own = cells[cells["confidence_cost"] == problem.confidence_cost]
    names = {"confidence_at_decision": "accuracy", "confidence": "confidence"}
    names |= {name: name for name in ("decision_time", "confidence_time", "brier_score")}
    return {new: own["probability"] @ own[name] for name, new in names.items()}


def regimes(cells: pd.DataFrame, model: Settings, costs: Settings) -> pd.DataFrame:
    rows = []
    for problem in problems(model, costs):
        decisions, deadline = decision_stops(problem), problem.confidence_deadline
        late = {"deadline": deadline, "p_after_deadline": float(decisions.later_than(deadline))}
        cost = {"confidence_cost": problem.confidence_cost}
        rows.append(cost | regime(problem, decisions) | late | _means(cells, problem))
    return pd.DataFrame(rows)


def simpler_versions(cells: pd.DataFrame, model: Settings, costs: Settings) -> pd.DataFrame:
    """Wald's two values have the normal prior's SD, and its odds that θ is positive."""
    rows = []
    for problem in problems(model, costs):
        size, cost = np.sqrt(2) * problem.prior_scale, problem.confidence_cost
        wald = simpler.Wald(problem.decision_cost, cost, problem.noise, size)
        thresholds = {
            "decision_log_odds": wald.decision_threshold,
            "confidence_log_odds": wald.confidence_threshold,
        }
        versions = {
            "full": _means(cells, problem),
            "deterministic": simpler.deterministic(problem),
            "wald": wald.outcomes(log_ndtr(problem.start) - log_ndtr(-problem.start)) | thresholds,
        }
        rows += [{"confidence_cost": cost, "version": v} | row for v, row in versions.items()]
    return pd.DataFrame(rows).drop(columns="confidence")


def regime_map(model: Settings, grid: Settings) -> pd.DataFrame:
    rows = []
    decision_costs, confidence_costs = (
        np.geomspace(min(grid[axis]), max(grid[axis]), grid["points"]).tolist()
        for axis in ("decision_costs", "confidence_costs")
    )
    for decision_cost in decision_costs:
        base = Problem(**model | {"decision_cost": decision_cost, "confidence_cost": 1.0})
        decisions, (low, high) = decision_stops(base), three_interval_costs(base)
        for cost in confidence_costs:
            rows.append(
                {"decision_cost": decision_cost, "confidence_cost": cost}
                | regime(replace(base, confidence_cost=cost), decisions)
                | {"three_intervals_from": low, "three_intervals_to": high}
            )
    return pd.DataFrame(rows)
