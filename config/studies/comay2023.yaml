# Comay et al. (2023). Keys are explained in ../README.md and docs/comay2023.md.

largest_sample: 99  # participants analysed in any one experiment

experiments:
  1:
    source: comay2023/data_experiment1.csv
    confidence_scale: [0, 1]
    exclude: &limits
      min_rt: 0.2
      max_rt: 10
      min_confidence_rt: 0.2
      max_confidence_rt: 10
      min_accuracy: 0.6
      max_ceiling_share: 0.9
    design: &size_design
      task: size
      difficulties: [0.7, 0.8, 0.9, 0.93, 0.95]  # second largest area / largest
      dud_sizes: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]  # dud's area / second largest
      alternatives: [2, 3]
      trials_per_cell: 12
    simulate: {participants: 14, dialect: semicolons}  # for the demo
  2:
    source: comay2023/data_experiment2.csv
    confidence_scale: [0, 1]
    exclude: {<<: *limits}
    design: {<<: *size_design, alternatives: [2, 3, 4, 5], trials_per_cell: 24}
    simulate: {participants: 7, dialect: semicolons}
  3:
    source: comay2023/data_experiment3.csv
    confidence_scale: [0, 1]
    exclude: {<<: *limits, max_rt: 20, max_confidence_rt: 20}
    design: &cloud_design
      task: clouds
      distance_ratios: [3, 2.5, 2.1]  # distance between the main clouds / target's from its own
      alternatives: [2, 3]
      trials_per_cell: 20
    simulate: {participants: 10, dialect: semicolons}
  4:
    source: comay2023/data_experiment4.csv
    confidence_scale: [0, 1]
    exclude: {<<: *limits, max_rt: 20, max_confidence_rt: 20}
    design: *size_design
    simulate: {participants: 10, dialect: commas}
  5:
    source: comay2023/data_experiment5.csv
    confidence_scale: [0, 1]
    exclude: {<<: *limits}
    design: *cloud_design
    simulate: {participants: 10, dialect: quoted}

analyses:
  all_trials:
    measures: [confidence, accuracy, decision_rt, confidence_rt]
    factors: [difficulty, alternatives]
    tukey: [alternatives]
  correct:
    experiments: [1, 3, 4]
    where: {correctness: [correct]}
    measures: [confidence]
    factors: [difficulty, alternatives]
  incorrect:
    experiments: [1, 3]
    where: {correctness: [error]}
    measures: [confidence]
    factors: [difficulty, alternatives]
  incorrect_hard:
    experiments: [1, 4]
    where: {correctness: [error], difficulty: [0.9, 0.93, 0.95]}
    measures: [confidence]
    factors: [difficulty, alternatives]
  hard:
    experiments: [1, 4]
    where: {difficulty: [0.9, 0.93, 0.95]}
    measures: [confidence]
    factors: [difficulty, alternatives, correctness]
  dud_size:  # 0, for no dud, is one of the seven levels
    experiments: [1, 2, 4]
    measures: [confidence]
    factors: [difficulty, dud_size]
    tukey: [dud_size]
  square_dud:
    experiments: [1, 4]
    where: {dud_shape: [none, square]}
    measures: [square_choice]
    factors: [difficulty, alternatives]
    tukey: ["difficulty:alternatives"]
  circle_dud:
    experiments: [1, 4]
    where: {dud_shape: [none, circle]}
    measures: [circle_choice]
    factors: [difficulty, alternatives]
    tukey: ["difficulty:alternatives"]
  chose_circle:
    experiments: [1, 4]
    where: {alternatives: [3], circle_choice: [1]}
    measures: [confidence]
    factors: [difficulty, dud_shape]
  chose_square:
    experiments: [1, 4]
    where: {alternatives: [3], square_choice: [1]}
    measures: [confidence]
    factors: [difficulty, dud_shape]
  no_easiest:
    experiments: [2]
    where: {difficulty: [0.8, 0.9, 0.93, 0.95]}
    measures: [accuracy]
    factors: [difficulty, alternatives]
  2v3:
    experiments: [2]
    where: {alternatives: [2, 3]}
    measures: [confidence]
    factors: [difficulty, alternatives]
  2v4:
    experiments: [2]
    where: {alternatives: [2, 4]}
    measures: [confidence]
    factors: [difficulty, alternatives]
  duds_only:
    experiments: [2]
    where: {alternatives: [3, 4, 5]}
    measures: [confidence]
    factors: [difficulty, alternatives]

fits:
  # The paper's two-stage fit: as the released code runs, as the text describes, and in between.
  as_run: &two_stage
    experiments: [1]
    family: studies.comay2023.two_stage
    models: [max, difference, average_residual, contrast]
    options: {scoring: first_mean, assumed_extra_noise: 0.15, fixed_dud_area: 0.245}
    seconds_per_participant: 0.01
    figures: []  # The study draws its own.
    recovery: {replicates: 1, generating: [average_residual]}
  as_described:
    <<: *two_stage
    options: {scoring: share_of_means}
  as_run_rescored:
    <<: *two_stage
    options: {scoring: share_of_means, assumed_extra_noise: 0.15, fixed_dud_area: 0.245}
    recovery: {replicates: 0}

  # Choice and confidence on every trial. The model brings starts of its own.
  trial_level: &trial_level
    family: models.alternatives.continuous
    models: [max, difference, average_residual, contrast, entropy, ratio, weighted_residual]
    search: {random_starts: 0, borrowed_starts: 2}
    seconds_per_participant: 0.1
    figures: []  # The study draws its own.
    # Pooled, these give each rule 20 data sets with shapes and 20 with clouds.
    recovery: {replicates: 1, participants: {1: 8, 2: 4, 3: 10, 4: 8, 5: 10}}
    group: {weighted_residual: [dud_weight]}
  trial_level_wide:
    <<: *trial_level
    experiments: [1, 2, 4]
    options: {assumed_extra_noise: 0.15}
    recovery: {replicates: 0, participants: 5}

# Each experiment is simulated so often at each weight on the duds, and its group estimated again.
weight_recovery: {weights: [0, 0.25, 1], replicates: 1}

robustness:  # See docs/robustness.md.
  grid:  # Each is tried beside an experiment's own limit, where it is stricter. Times are both times.
    min_rt: [0.35, 0.5]
    max_rt: [10, 5]
    min_accuracy: [0.7, 0.75]
    max_ceiling_share: [0.7, 0.5]
  null_results: [3, 5]
  equivalence_bounds: [0.01, 0.02]  # on the confidence scale, which runs from 0 to 1
  task_contrasts:
    - {size: [1, 4], clouds: [3, 5]}
    - {size: [1], clouds: [3]}  # each task's first experiment
    - {size: [1], clouds: [5]}  # both shown for one second
    - {size: [4], clouds: [3]}  # both shown until the response

demo:
  experiments:  # Each size of dud adds to the models' tables.
    2: {design: {dud_sizes: [0.2, 0.6], trials_per_cell: 12}}
    4: {design: {dud_sizes: [0.2, 0.4, 0.6]}}
  fits:
    trial_level: {recovery: {participants: 1}}
    trial_level_wide: {experiments: [1, 4]}
  weight_recovery: {weights: [0, 1]}
  robustness:
    grid: {min_rt: [0.5], max_rt: [5], min_accuracy: [0.75], max_ceiling_share: [0.5]}
