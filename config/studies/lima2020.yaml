# Li & Ma (2020). Keys are explained in ../README.md and docs/lima2020.md.

largest_sample: 13  # participants analysed in any one experiment

experiments:
  1:
    source: lima2020/EXP1/*
    confidence_scale: [1, 4]
    # For the demo. Targets are spread along the centres, within a disc, or as the categories are.
    simulate: {configurations: [1, 2, 3, 4], trials_each: 84, targets: line}
  2:
    source: lima2020/EXP2/*
    confidence_scale: [1, 4]
    simulate: {configurations: [5, 6, 7, 8], trials_each: 126, targets: disc}
  3:
    source: lima2020/EXP3/*
    confidence_scale: [1, 4]
    simulate: {configurations: [1, 2, 3, 4], trials_each: 120, targets: categories}

fits:
  joint: &joint
    family: models.alternatives.ordinal
    models: [max, difference, entropy, ratio]
    options: {cloud_sd: 64, ratings: 4}
    reference: difference
    search: {random_starts: 0, borrowed_starts: 0}  # The model brings starts of its own.
    seconds_per_participant: 0.15
    figures: []  # The study draws its own.
    recovery: {replicates: 1, participants: 7}  # 21 data sets a rule over the experiments
  confidence_only:
    <<: *joint
    options: {cloud_sd: 64, ratings: 4, responses: confidence}
    search: {random_starts: 0, borrowed_starts: 1}
    seconds_per_participant: 0.35
    recovery: {replicates: 0}
  choice_only:  # Every rule makes the same choices, so only the sources of noise can be compared.
    <<: *joint
    models: [any_rule, any_rule_sensory_only, any_rule_dirichlet_only]
    options: {cloud_sd: 64, ratings: 4, responses: choice}
    reference: any_rule
    recovery: {replicates: 0}
  further:
    <<: *joint
    models:
      - max_sensory_only
      - difference_sensory_only
      - entropy_sensory_only
      - ratio_sensory_only
      - max_dirichlet_only
      - difference_dirichlet_only
      - entropy_dirichlet_only
      - ratio_dirichlet_only
      - nearest_distance
      - distance_difference
      - boundary_distance
    reference: null
    seconds_per_participant: 0.35
    recovery: {replicates: 0}

demo:
  experiments:
    1: {source: "lima2020/EXP1/S[1-4]_log.mat"}
    2: {source: "lima2020/EXP2/S[1-3]_log.mat"}
    3: {source: "lima2020/EXP3/S[1-3]_log.mat"}
  fits:
    joint: {recovery: {participants: 1}}
