# Applies to every run, and wins over --profile key by key, so executors and resources stay out.
cores: all
keep-going: true  # Without the public data, still build what needs none.
rerun-incomplete: true
scheduler: greedy  # Jobs are short; solving for the best order takes longer than it saves.
quiet: [rules, host, reason]
