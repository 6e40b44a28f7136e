"""The credit for trials that others collected, from the study file's key `sources`."""

from collections.abc import Iterator

from conflab.lab.analysis import Analysis, Lab


def _credits(lab: Lab) -> list[str]:
    """Without the URLs, since a private link can hold a password."""
    credited = (pin for pin in lab.study.get("sources", ()) if "credit" in pin)
    texts = (
        f"The data are from {pin['credit'].rstrip('.')}."
        + f" Licence: {pin.get('licence', '').rstrip('.')}." * ("licence" in pin)
        for pin in credited
    )
    return list(dict.fromkeys(texts))


ANALYSIS = Analysis(
    "the source of the data",
    needs=lambda lab: {"a 'credit' under 'sources'": bool(_credits(lab))},
    settings=lambda lab: {"texts": _credits(lab)},
    methods=_credits,
    listed=False,
    section="descriptives",
)


@ANALYSIS.finding()
def credit(texts: list[str]) -> Iterator[str]:
    yield " ".join(texts)
