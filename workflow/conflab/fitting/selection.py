"""Random-effects Bayesian model selection (Stephan et al., 2009; Rigoux et al., 2014)."""

from dataclasses import dataclass

import numpy as np
from scipy.special import (
    digamma,
    expit,
    gammainc,
    gammaincinv,
    gammaln,
    logsumexp,
    roots_legendre,
    softmax,
    xlogy,
)

MAX_ITERATIONS = 10_000


@dataclass(frozen=True)
class Selection:
    frequency: np.ndarray  # each model's expected share of the population
    exceedance: np.ndarray  # the probability that it is the most frequent
    omnibus_risk: float  # the probability that all are equally frequent

    @property
    def protected_exceedance(self) -> np.ndarray:
        return (1 - self.omnibus_risk) * self.exceedance + self.omnibus_risk / len(self.exceedance)


def select_models(log_evidence: np.ndarray) -> Selection:
    """The variational solution under a flat prior. `log_evidence` is (participants, models)."""
    participants, models = log_evidence.shape
    counts = np.ones(models)
    for _ in range(MAX_ITERATIONS):
        membership = softmax(log_evidence + digamma(counts), axis=1)
        previous, counts = counts, 1 + membership.sum(axis=0)
        if np.abs(counts - previous).max() < 1e-10:
            break
    # At the fixed point the terms in digamma cancel.
    free_energy = np.sum(membership * log_evidence - xlogy(membership, membership))
    free_energy += gammaln(models) + gammaln(counts).sum() - gammaln(counts.sum())
    null_evidence = logsumexp(log_evidence, axis=1).sum() - participants * np.log(models)
    risk = expit(null_evidence - free_energy)
    return Selection(counts / counts.sum(), _exceedance(counts), risk)


def _exceedance(counts: np.ndarray) -> np.ndarray:
    """P(each Dirichlet entry is the largest): that its gamma variable exceeds the others'."""
    nodes, weights = roots_legendre(400)
    quantiles = gammaincinv(counts[:, None], (nodes + 1) / 2)
    below = gammainc(counts[:, None, None], quantiles)  # (other, own, node)
    below[np.diag_indices(len(counts))] = 1
    chances = below.prod(axis=0) @ weights
    return chances / chances.sum()
