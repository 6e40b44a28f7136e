"""The three observers, which differ only in what ends sampling after the decision."""

import numpy as np
from scipy.special import expit, ndtr

from conflab.models.base import Parameter
from conflab.models.stopping import straight_boundaries as straight
from conflab.models.stopping.boundaries import CLOSING, confidence_boundary
from conflab.models.stopping.densities import (
    LOGITS,
    POSITIONS,
    SECOND_INTERVALS,
    START,
    Setup,
    Slopes,
    between_boundaries,
    on_boundary,
    with_drift,
)
from conflab.models.stopping.forward import LONGEST
from conflab.models.stopping.layout import BY_INSTRUCTION
from conflab.models.stopping.observer import Guess, Observer, Pair
from conflab.models.stopping.simulator import LONG_STEP, sample_until_stop, sample_within


class Optimal(Observer):
    """Stops where more evidence is no longer worth its cost."""

    second = ((Parameter("confidence_cost", (0.001, 5), (0.04, 0.08), True), BY_INSTRUCTION),)
    guesses = (
        Guess(4, 0.005, (0.6, 0.2), 0.15, borrows=True),
        Guess(0.15, 0.03, (0.5, 0.5), 1.5),
        Guess(0.15, 0.08, (0.8, 0.8), 0.15),
    )
    untimed_guesses = (
        Guess(1, 0.03, (0.8, 0.8), 0.4, borrows=True),
        Guess(1, 0.03, (0.3, 0.3), 0.4, borrows=True),
        Guess(0.15, 0.08, (0.8, 0.8), 1),
    )

    def boundaries(self, setup: Setup, elapsed: np.ndarray) -> Pair:
        """The upper and the lower boundary in y, so long after the decision."""
        age = setup["age"] + elapsed
        height = confidence_boundary(START)(setup["confidence_cost"] * age) * np.sqrt(age)
        return height, -height

    def slopes(self, setup: Setup) -> Slopes:
        cost, age, y = setup["confidence_cost"], setup["age"], setup["y"]
        ages = age + self.cells.shares[:, None] * setup["longest"]
        scaled, roots = cost * ages, np.sqrt(ages)
        left = np.maximum(CLOSING - scaled, 1e-12)
        logits = np.log(scaled / left)
        height, clock, height_slope, clock_slope = on_boundary(False, logits)
        reading = np.sqrt((clock - clock[0]) * (SECOND_INTERVALS**2 / LONGEST) + 1e-12)
        width = height * roots
        row_step, position = LOGITS[1] - LOGITS[0], y / width[0] * (len(POSITIONS) - 1)
        # A decision beyond the boundary has no second stage, and is rated where it was made.
        at_once = y >= width[0]
        own = {"row": (logits[0] - LOGITS[0]) / row_step, "position": position, "centre": 0 * y}
        # The table's paths have the prior's drifts, whose weight so far must be taken out.
        own["log_weight"] = setup["log_weight"] + (y * y / age - np.log(age)) / 2
        edges = np.array([reading, np.where(at_once, y, width)])
        by, (by_reading, by_width) = between_boundaries(
            self.lookups["second"], self.cells, {**setup, **own}, edges, under_prior=True
        )
        density = by["log_weight"]
        by["y"] = (density / age) * y + by["position"] * position / y
        by["y"] += by_width.sum(axis=0) * at_once
        by_width *= ~at_once
        by_width[0] -= by["position"] * position / width[0]
        by_clock = by_reading * (SECOND_INTERVALS**2 / LONGEST / 2) / reading
        by_clock[0] = -by_clock[1:].sum(axis=0)
        by_logit = by_clock * clock_slope + by_width * roots * height_slope
        by_logit[0] += by["row"] / row_step
        by_log_time = by_logit * CLOSING / left
        by["confidence_cost"] = by_log_time.sum(axis=0) / cost
        by["age"] += ((by_log_time + by_width * width / 2) / ages).sum(axis=0)
        by["age"] -= density * (y * y / age + 1) / (2 * age)
        return by

    def sample_on(self, setup: Setup, rng: np.random.Generator) -> Pair:
        boundary, cost = confidence_boundary(START), setup["confidence_cost"]
        return sample_until_stop(
            boundary, cost, setup["age"], setup["y"], setup["drift"], rng, LONG_STEP
        )

    def second_start(
        self, age: float, y: float, rts: np.ndarray, share: float, guess: Guess
    ) -> dict[str, float]:
        time = share * np.mean(rts)
        height = np.sqrt((y**2 + time) / (age + time))
        return {"confidence_cost": float(confidence_boundary(START).time_of(height)) / (age + time)}


class FreeBoundaries(Observer):
    """Stops at straight boundaries above and below the evidence at the decision."""

    second = (
        (Parameter("upper_distance", (0.02, 2.5), (0.2, 1), log_scale=True), BY_INSTRUCTION),
        (Parameter("lower_distance", (0.02, 4), (0.3, 1.5), log_scale=True), BY_INSTRUCTION),
        (Parameter("collapse_rate", (0, 3), (0, 1)), ""),
    )
    guesses = (
        Guess(0.15, 0.03, (0.6, 0.2), 0.15, borrows=True, shape=(4, 0.1)),
        Guess(4, 0.08, (0.8, 0.8), 0.15, shape=(10, 0.3)),
        Guess(0.15, 0.08, (0.5, 0.5), 1.5, borrows=True, shape=(1, 0.1)),
        Guess(4, 0.08, (0.15, 0.15), 0.15, shape=(1.5, 2.5)),
    )
    untimed_guesses = (Guess(1, 0.03, (0.3, 0.3), 0.4, borrows=True, shape=(1, 0.1)),)

    def boundaries(self, setup: Setup, elapsed: np.ndarray) -> Pair:
        """The upper and the lower boundary in y, so long after the decision."""
        above, below = setup["upper_distance"], setup["lower_distance"]
        closed = np.minimum(setup["collapse_rate"] * elapsed, (above + below) / 2)
        return setup["y"] + above - closed, setup["y"] - below + closed

    def slopes(self, setup: Setup) -> Slopes:
        above, below, rate = (setup[parameter.name] for parameter, _ in self.second)
        half, offset = (above + below) / 2, (above - below) / 2
        condition = setup["instruction"]
        examples = [np.argmax(condition == each) for each in range(condition.max() + 1)]
        table = straight.exit_table((rate * half)[examples], (-offset / half)[examples])
        elapsed = self.cells.shares[:, None] * setup["longest"]
        width = np.maximum(half - rate * elapsed, 1e-9)
        reading = np.log(elapsed / (width * (half * straight.FIRST_READING)) + 1e-30)
        own = {"row": 2.0 * condition, "position": 0 * half, "centre": setup["y"] + offset}
        edges = np.array([np.maximum(reading, 0) / straight.LOG_STEP, width])
        by, (by_reading, by_width) = between_boundaries(
            table, self.cells, {**setup, **own}, edges, under_prior=False
        )
        by_log_clock = by_reading / straight.LOG_STEP
        by_width = (by_width - by_log_clock / width) * (width > 1e-9)
        by_half = by_width.sum(axis=0) + by["row"] * rate
        by_half += (by["position"] * offset / half - by_log_clock.sum(axis=0)) / half
        by_offset = by["centre"] - by["position"] / half
        by["upper_distance"] = (by_half + by_offset) / 2
        by["lower_distance"] = (by_half - by_offset) / 2
        by["collapse_rate"] = by["row"] * half - (by_width * elapsed).sum(axis=0)
        by["y"] = by["centre"]
        return by

    def sample_on(self, setup: Setup, rng: np.random.Generator) -> Pair:
        upper, lower = self.boundaries(setup, np.zeros(1))
        centre, half, began = (upper + lower) / 2, (upper - lower) / 2, setup["age"]

        def limit_at(trials: np.ndarray, s: np.ndarray) -> np.ndarray:
            return np.maximum(
                half[trials] - setup["collapse_rate"][trials] * (s - began[trials]), 0
            )

        age, y = sample_within(limit_at, began, setup["y"] - centre, setup["drift"], rng, LONG_STEP)
        return age, centre + y

    def second_start(
        self, age: float, y: float, rts: np.ndarray, share: float, guess: Guess
    ) -> dict[str, float]:
        (ratio, rate), time = guess.shape, share * np.mean(rts)
        # Without drift or collapse, the mean time is the product of the two distances.
        upper, lower = np.sqrt(time * np.array([1 / ratio, ratio])) + rate * time
        return {"upper_distance": upper, "lower_distance": lower, "collapse_rate": rate}


class FixedTime(Observer):
    """Samples on for a fixed time, after which the evidence is normal."""

    second = ((Parameter("sampling_time", (0, 3), (0.02, 0.2)), BY_INSTRUCTION),)
    guesses = (
        Guess(4, 0.03, (0.1, 0.3), 0.5),
        Guess(4, 0.005, (0.3, 0.1), 0.5),
        Guess(0.15, 0.03, (0.1, 0.3), 1.5),
    )
    untimed_guesses = (Guess(4, 0.03, (0.9, 0.9), 0.5), Guess(0.7, 0.005, (0.9, 0.9), 0.5))
    uses_cells = False
    # The logistic distribution as a mixture of three normals, which is good to 5e-5 (Monahan &
    # Stefanski, 1992). Adding normal evidence to the rating's noise then needs no quadrature.
    MIXTURE = np.array([0.252201578098282, 0.585225059235736, 0.162573362665982])
    VARIANCES = np.array([0.907930837449693, 0.577787276140136, 0.364037729479770])[:, None] ** -2

    def slopes(self, setup: Setup) -> Slopes:
        extra, noise, y = setup["sampling_time"], setup["rating_noise"], setup["y"]
        (weight, by_log), (delay, by_delay) = with_drift(setup), self._delay(setup)
        shrink, age = 1 / (1 + setup["drift_variance"] * setup["time"]), setup["age"] + extra
        # Given the decision, the drift is normal with this mean and variance.
        likely, doubt = by_log["y"], setup["drift_variance"] * shrink
        mean, spread = (y + likely * extra) / np.sqrt(age), extra * (1 + doubt * extra) / age
        precision = 1 / np.sqrt(spread + noise**2 * self.VARIANCES)
        z = np.clip((np.array([setup["low"], setup["high"]])[:, None] - mean) * precision, -20, 20)
        below, heights = self.MIXTURE @ ndtr(z), np.exp(-z * z / 2) * precision / np.sqrt(2 * np.pi)
        rated, by_rated = weight * (below[1] - below[0]), weight * delay
        on_low, on_high = self.MIXTURE @ heights * by_rated
        by_variances = (heights[0] * z[0] - heights[1] * z[1]) * precision * by_rated / 2
        density, by_mean, by_spread = rated * delay, on_low - on_high, self.MIXTURE @ by_variances
        by_end, by_doubt = by_mean / np.sqrt(age), by_spread * extra**2 / age
        by_likely, by_age = by_end * extra, -(by_mean * mean / 2 + by_spread * spread) / age
        by = {name: rated * slope for name, slope in by_delay.items()}
        by["sampling_time"] += by_age + by_end * likely + by_spread * (1 + 2 * doubt * extra) / age
        by |= {name: density * slope for name, slope in by_log.items()}
        by["y"] += by_end + by_likely * doubt
        by["time"] -= (by_likely * likely + by_doubt * doubt) * doubt
        by["drift"] += by_likely * shrink
        by["drift_variance"] += (by_likely * by_log["drift"] + by_doubt * shrink) * shrink
        by["rating_noise"] = 2 * noise * (self.MIXTURE @ (by_variances * self.VARIANCES))
        return by | {"age": by_age, "low": -on_low, "high": on_high}

    def _delay(self, setup: Setup) -> tuple[np.ndarray, Slopes]:
        """The log-logistic density of the rest of the confidence time, and its slopes."""
        rt, spread = setup["longest"], setup["rating_delay_spread"]
        if not self.cells.timed:
            return np.ones(len(rt)), {"sampling_time": np.zeros(len(rt))}
        rest = np.maximum(rt - setup["sampling_time"], 1e-9)
        z = (setup["lateness"] + np.log(rest / rt)) / spread
        shorter = expit(z)
        density = (rt > setup["sampling_time"]) * shorter * (1 - shorter) / (spread * rest)
        by_lateness = density * (1 - 2 * shorter) / spread
        return density, {
            "lateness": by_lateness,
            "rating_delay_spread": -by_lateness * z - density / spread,
            "sampling_time": (density - by_lateness) / rest,
        }

    def sample_on(self, setup: Setup, rng: np.random.Generator) -> Pair:
        time = setup["sampling_time"]
        return setup["age"] + time, rng.normal(setup["y"] + setup["drift"] * time, np.sqrt(time))

    def second_start(
        self, age: float, y: float, rts: np.ndarray, share: float, guess: Guess
    ) -> dict[str, float]:
        return {"sampling_time": 0.9 * float(np.quantile(rts, share**3 / 4))}
