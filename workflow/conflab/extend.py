"""The names that a lab's own Python file needs. docs/own-code.md shows their use."""

from conflab.lab.analysis import Analysis, Lab, Rank
from conflab.models.base import CannotFit, Model, Parameter
from conflab.models.family import About, Family
from conflab.models.offer import Defaults, Design, Offer
from conflab.models.summaries import OUTCOMES, Measure, Summary
from conflab.plots.sheet import Sheet

__all__ = [
    "OUTCOMES",
    "About",
    "Analysis",
    "CannotFit",
    "Defaults",
    "Design",
    "Family",
    "Lab",
    "Measure",
    "Model",
    "Offer",
    "Parameter",
    "Rank",
    "Sheet",
    "Summary",
]
