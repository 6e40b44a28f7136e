"""Random numbers that depend on what they are for, not on the order of work."""

import hashlib
import json

import numpy as np


def stable_seed(*labels: object) -> int:
    """The same 48-bit seed for the same labels, in any process. It fits a CSV number exactly."""
    digest = hashlib.sha256(json.dumps([str(label) for label in labels]).encode()).digest()
    return int.from_bytes(digest[:6])


def stable_rng(*labels: object) -> np.random.Generator:
    return np.random.default_rng(stable_seed(*labels))
