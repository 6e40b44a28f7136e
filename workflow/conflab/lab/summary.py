"""What `conflab run` says of a study before its jobs start."""

from conflab.lab.analyses.descriptives import missing
from conflab.lab.prepare import Prepared
from conflab.lab.reading.ledger import REASONS
from conflab.review.sentences import counted

LINES = {
    "run": "Fits {analysis}.",
    "on offer": "Can fit {analysis}, given {needs}.",
    "not run": "Skips {analysis}. Needs: {needs}.",
}


def summary(prepared: Prepared) -> str:
    settings, read, trials = prepared.settings, prepared.all_trials, prepared.cleaned.trials
    people, rows = read["participant"].nunique(), len(read) + prepared.left_out["rows"].sum()
    lines = [
        f"{settings['name']}: {len(read):,} {'simulated ' * settings['simulated']}trials of "
        f"{counted(people, 'participant')}, from {f'{rows:,} rows of ' * int(rows > len(read))}"
        f"{counted(len(settings['files']), 'file')}."
    ]
    if prepared.aborted_files:
        lines.append(f"  Skipped, as runs that were aborted: {', '.join(prepared.aborted_files)}.")
    for rule in prepared.cleaned.summary.itertuples():
        removed = counted(rule.trials_removed, "row" if rule.rule in REASONS else "trial")
        if rule.participants_removed:
            removed += f" and {counted(rule.participants_removed, 'participant')}"
        if rule.rule in REASONS:
            lines.append(f"  Left out, {REASONS[rule.rule]}: {removed}.")
        else:
            limit = f"({rule.reason})" if rule.rule == "participants" else f"{rule.limit:g}"
            lines.append(f"  {rule.rule} {limit} excludes {removed}.")
    gaps = missing(trials).query("missing > 0")
    if len(gaps):
        counts = ", ".join(f"{row.column} {row.missing:,}" for row in gaps.itertuples())
        lines.append(f"  Trials with a missing value: {counts}.")
    offered = settings["outputs"]["tables"]["analyses"]["with"]["rows"]
    families = settings["arguments"]["families"]
    analyses = [row for row in offered if row not in families]
    lines.append(f"Runs: {'; '.join(row['analysis'] for row in analyses if not row['needs'])}.")
    others = [*(row for row in analyses if row["needs"]), *families]
    lines += [LINES[row["status"]].format(**row) for row in others]
    return "\n".join(lines)
