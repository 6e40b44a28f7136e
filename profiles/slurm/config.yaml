# Slurm, with or without accounting. Set SBATCH_ACCOUNT and SBATCH_PARTITION in your shell, and see
# docs/cluster.md. A value that starts with ? is Python, which Snakemake evaluates.
__use_yte__: true
__definitions__:
  - import os, subprocess
  - accounting = "accounting_storage/slurmdbd" in subprocess.getoutput("scontrol show config")

executor: slurm
jobs: 100
retries: 2
latency-wait: 60
local-cores: 2
slurm-pass-command-as-script: true
# Without accounting, sacct never reports that a job has ended.
slurm-status-command: '?"sacct" if accounting else "squeue"'

default-resources:
  slots: 1
  ?if os.environ.get("SBATCH_PARTITION"):
    slurm_partition: ?repr(os.environ["SBATCH_PARTITION"])
  # The executor checks the account against the accounting database, so it needs one.
  ?if accounting and os.environ.get("SBATCH_ACCOUNT"):
    slurm_account: ?repr(os.environ["SBATCH_ACCOUNT"])

# A study's short jobs share one submission for each stage, and run in it two at a time.
# Each number must exceed the group's jobs, or Snakemake may submit one twice after a checkpoint.
group-components:
  raw_files: &all 100000
  lookups: *all
  trials_{study}: *all
  fits_{study}: *all
  tables_{study}: *all
  figures_{study}: *all
resources: {slots: 2}
set-resource-scopes: {slots: local}
