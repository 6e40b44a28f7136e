# The demo is built more than once, so it has fewer people and recovers less than usual.
studies:
  comay2023:
    demo:
      experiments:
        1: &few {simulate: {participants: 6}}
        2: {simulate: {participants: 5}}
        3: *few
        4: *few
        5: *few
      fits: {trial_level: {recovery: {participants: 1, generating: [max, difference]}}}
  dual_decision:
    demo:
      experiments: {study1_gdp: {simulate: {participants: 15}}}  # Enough for two batches.
      recovery_by_trials: {replicates: 3}
  rehak:
    demo:
      fits: {main: {recovery: {participants: 2}}}
