# For a cluster: 100 recovery replicates, 10-fold cross-validation and profile intervals.
#     ./run --profile profiles/slurm --configfile config/thorough.yaml
# docs/cluster.md estimates what it costs.

batch_size: 2

studies:
  balakrishnan1996:
    fits:
      ratings: &thorough
        folds: 10
        profile: true
        recovery: {replicates: 100, participants: 20}
  comay2023:
    fits:
      # A two-stage fit maximises no single likelihood, so it has none to profile or validate.
      as_run: {recovery: {replicates: 100}}
      as_described: {recovery: {replicates: 100}}
      trial_level: *thorough
      trial_level_wide: &without_recovery {folds: 10, profile: true}
    weight_recovery: {replicates: 20}
  dual_decision:
    fits: {joint: *thorough}
    recovery_by_trials: {replicates: 100}
    recovery_by_people: {trials: [150, 250, 500, 900], groups: 100, pool: 400}
  lima2020:
    fits:
      joint: *thorough
      confidence_only: *without_recovery
      choice_only: *without_recovery
      further: *without_recovery
  rehak:
    fits: {main: *thorough, three_measures: *without_recovery}
