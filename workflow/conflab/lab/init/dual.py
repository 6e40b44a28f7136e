"""The dual-decision task, with a row for each of a trial's two decisions."""

from conflab.lab.init.draft import Draft, Offer
from conflab.lab.init.sample import BLANK, Sample
from conflab.lab.init.words import words

HEADINGS = {
    "trial": ("trial",),
    "decision": ("decision",),
    "left": ("number left", "left"),
    "right": ("number right", "right"),
    "response": ("response",),
    "correct": ("correct",),
}
# People choose the larger side at least this often.
ABOVE_CHANCE = 0.55


def guess_dual_decision(draft: Draft, sample: Sample) -> bool:
    columns = {
        key: heading
        for key, names in HEADINGS.items()
        for heading in reversed(sample.headings)
        if " ".join(words(heading.replace("nleft", "n left").replace("nright", "n right"))) in names
    }
    if set(HEADINGS) - {"correct", *columns}:
        return False
    if set(sample.levels(columns["decision"], 2)) != {"1", "2"}:
        return False
    draft.set("dual_decision.columns", columns)
    sides = sorted(set(sample.levels(columns["response"], 10)) - set(BLANK))
    orders = [dict(zip(("left", "right"), o, strict=False)) for o in (sides, sides[::-1])]
    larger = sample.numbers(columns["right"]) > sample.numbers(columns["left"])
    for order in orders if len(sides) == 2 else ():
        if (sample.holds(columns["response"], [order["right"]]) == larger).mean() > ABOVE_CHANCE:
            draft.set("dual_decision.responses", order)
            return True
    draft.ask("dual_decision.responses", "Which code is which side?", list(map(Offer, orders)))
    return True
