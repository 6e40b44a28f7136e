# Settings for all studies. Each study has its own file in studies/. README.md explains every key.

# Folders searched, in order, for each public file before it is downloaded.
data_mirrors: ["../shared/data"]

# Every random number follows from this and from what the number is for.
seed: 1

# The most participants that one job fits. Smaller batches use more cores, and change no result.
batch_size: 100

# In a terminal, show Snakemake's log in place of one line of progress.
full_log: false

# With the generic cluster profile, a job that is silent for this many seconds counts as failed.
node_timeout: 300
