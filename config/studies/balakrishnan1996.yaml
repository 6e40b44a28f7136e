# Balakrishnan & Ratcliff (1996). Keys are explained in ../README.md and docs/balakrishnan1996.md.

largest_sample: 97  # participants analysed in any one experiment

# Other people's data, since the paper's are not available.
experiments:
  pratte2010:
    source: pratte2010/prm09.txt.gz
    layout: recognition
    confidence_scale: [1, 3]
    simulate: {participants: 12, trials: 480}  # for the demo
  adler2018:
    source: adler2018/data_Adler_2018_Expt1.csv
    layout: categorization
    confidence_scale: [1, 4]
    simulate: {participants: 4, trials: 2880}

dominance: {permutations: 2000}
context: {alpha: 0.05, min_power: 0.8, replicates: 1000}

# The paper's three experiments. Sensitivities and cutoffs come from its Tables 2 and 3.
simulation:
  ratings: 10
  sensitivities: pure  # the blocks whose rates give them
  criteria_span: 2.2  # the outer criteria on ln L, which the paper does not report
  criterion_noise: 0
  group_size: 30  # Experiment 1, for which only the group's rates are printed
  trials_per_block: {1: 128, 2: 512, 3: 512}  # for each participant, task and kind of block
power:
  criteria_spans: [0.4, 0.8, 1.2, 1.6, 3]
  visible_gap: 0.02
  replicates: 1000

fits:
  ratings:
    experiments: [pratte2010]
    family: models.rating.family
    # With equal variances and one block, the two rules are the same model.
    models: [distance, distance_unequal, likelihood_ratio_unequal]
    options: {ratings: 6}
    search: {random_starts: 0, borrowed_starts: 0}
    seconds_per_participant: 0.02
    figures: [model_comparison, predictions]

demo:
  dominance: {permutations: 500}
  context: {replicates: 200}
  power: {replicates: 200}
