"""What `conflab run` says of a study before its jobs start."""

from conflab.lab.needs import ANALYSES
from conflab.lab.planning import Prepared
from conflab.lab.tables.overview import missing
from conflab.review.sentences import counted


def summary(prepared: Prepared) -> str:
    settings, read, trials = prepared.settings, prepared.all_trials, prepared.cleaned.trials
    people = read["participant"].nunique()
    lines = [
        f"{settings['name']}: {len(read):,} {'simulated ' * settings['simulated']}trials of "
        f"{counted(people, 'participant')}, from {counted(len(settings['files']), 'file')}."
    ]
    for rule in prepared.cleaned.summary.itertuples():
        removed = counted(rule.trials_removed, "trial")
        removed += f" and {counted(rule.participants_removed, 'participant')}" * bool(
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
