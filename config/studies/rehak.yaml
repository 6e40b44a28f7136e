# Rehák's model of sampling after the decision. Keys are explained in docs/rehak.md and ../README.md.

largest_sample: 40  # participants analysed in any one experiment

model:  # as printed on the slides
  decision_cost: 0.02  # c
  noise: 2             # α
  prior_scale: 1.8     # σ0
  prior_mean: 0        # X0
confidence_costs:      # c̄
  printed: [0.007, 0.012]
  three_intervals: 0.014
times: {last: 50, points: 1001}
regime_map: {decision_costs: [0.002, 0.2], confidence_costs: [0.002, 0.1], points: 41}
simulation: {participants: 40, trials: 2000, pressure: 2}
prediction_replicates: 4

experiments:
  herregods:
    source: herregods/Exp2_data_viable.csv
    confidence_scale: [1, 6]
    simulate: {participants: 5, trials_per_cell: 20}  # for the demo

fits:
  main:
    family: models.stopping.family
    models: [fixed_time, optimal, free_boundaries]  # The first is quickest, and lends its estimates.
    reference: optimal
    options:
      ratings: 6
      lapse_rate: 0.02
      drift_variability: true
      practice: true
      delay_by_instruction: true
      delay_by_decision_time: true
      delay_by_rating: false
    search: {random_starts: 0, borrowed_starts: 0}
    seconds_per_participant: 0.3
    figures: []  # The study draws its own.
    recovery: {replicates: 1, participants: 20}
  # Without the confidence time, which the diffusion models do not predict.
  three_measures:
    family: studies.rehak.three_measures.family
    models: [fixed_time, optimal, free_boundaries, 2dsd, dynavite]
    reference: optimal
    options: {ratings: 6, lapse_rate: 0.02}
    search: {random_starts: 0, borrowed_starts: 0}
    seconds_per_participant: 0.45
    figures: []
    recovery: {replicates: 0}

demo:
  regime_map: {points: 21}
  simulation: {participants: 20, trials: 500}
  fits: {main: {recovery: {participants: 2}}}
