"""What `conflab run` says of a study before its jobs start."""

from conflab.lab.names import ANALYSES
from conflab.lab.planning import Prepared
from conflab.lab.tables.overview import missing


def summary(prepared: Prepared) -> str:
    settings, read, trials = prepared.settings, prepared.all_trials, prepared.cleaned.trials
    people = read["participant"].nunique()
    lines = [
        f"{settings['name']}: {len(read):,} {'simulated ' * settings['simulated']}trials of "
        f"{_count(people, 'participant')}, from {_count(len(settings['files']), 'file')}."
    ]
    for rule in prepared.cleaned.summary.itertuples():
        removed = _count(rule.trials_removed, "trial")
        removed += f" and {_count(rule.participants_removed, 'participant')}" * bool(
            rule.participants_removed
        )
        lines.append(f"  {rule.rule} {rule.limit:g} excludes {removed}.")
    gaps = missing(trials).query("missing > 0")
    if len(gaps):
        counts = ", ".join(f"{row.column} {row.missing:,}" for row in gaps.itertuples())
        lines.append(f"  Trials with a missing value: {counts}.")
    lines.append(
        f"Runs: {'; '.join(ANALYSES[n] for n, need in prepared.needs.items() if not need)}."
    )
    lines += [f"Skips {ANALYSES[n]}. Needs: {need}." for n, need in prepared.needs.items() if need]
    return "\n".join(lines)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
