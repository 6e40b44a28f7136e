# Applies to every run, and wins over --profile key by key, so executors and resources stay out.
cores: all
keep-going: true  # Without the public data, still build what needs none.
rerun-incomplete: true
scheduler: greedy  # Jobs are short; solving for the best order takes longer than it saves.
jobname: conflab.{jobid}.sh  # The usual name holds the group's, which for the demo has a slash.
quiet: [rules, host, reason]
