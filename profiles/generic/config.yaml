# Any scheduler that shares this folder with its nodes. See docs/cluster.md.

# The one setting to edit. The job's script is appended; `runtime` is in minutes.
cluster-generic-submit-cmd: >-
  mkdir -p logs/cluster &&
  sbatch --parsable --output logs/cluster/%j.log --open-mode append
  --cpus-per-task {threads} --mem {resources.mem_mb} --time {resources.runtime}

executor: cluster-generic
jobscript: job.sh
jobs: 100
retries: 2
latency-wait: 60
local-cores: 2

# A study's short jobs share one submission for each stage, and run in it two at a time.
# Each number must exceed the group's jobs, or Snakemake may submit one twice after a checkpoint.
default-resources: {slots: 1}
group-components:
  raw_files: &all 100000
  lookups: *all
  trials_{study}: *all
  fits_{study}: *all
  tables_{study}: *all
  figures_{study}: *all
resources: {slots: 2}
set-resource-scopes: {slots: local}
