# The study's own tables and figures. docs/study-folder.md explains the keys.

title: "Balakrishnan & Ratcliff (1996): optimal or distance-from-criterion confidence"

tables:
  model_curves:
    make: tables.predictions:model_curves
    caption: The exact curves of Figures 1 to 4, and the predictions in Figure 13.
  table01:
    make: tables.predictions:table01
    show: true
    caption: >-
      Table 1, computed from the models: whether each observer has each property under all, some or
      none of a range of normal strength distributions.
  simulated_trials:
    make: tables.experiments:simulated_trials
    from: {rates: &rates resources/printed/balakrishnan1996_rates.tsv}
    settings: {simulation: simulation}
    seeded: true
    simulated: true
    trial_level: true
    caption: The three experiments, simulated under each observer.
  table02: &rate_table
    make: tables.experiments:rate_table
    from: {rates: *rates, trials: simulated_trials}
    settings: {simulation: simulation}
    with: {table: "2"}
    show: true
    caption: >-
      Table 2. The printed rates of B responses in recognition memory, the sensitivities and cutoffs
      derived from them, and the rates of each simulated observer.
  table03:
    <<: *rate_table
    with: {table: "3"}
    caption: Table 3. The same as Table 2, for discrimination and categorization.
  dominance:
    make: tables.inference:dominance
    from: &all_trials
      trials: [experiments/pratte2010/trials, experiments/adler2018/trials, simulated_trials]
    settings: {permutations: dominance.permutations}
    seeded: true
    caption: The four AB tests for each participant. A small p is evidence against the ordering.
  context:
    make: tables.inference:context
    from: {trials: simulated_trials}
    settings: {settings: context}
    seeded: true
    caption: The context test on the simulated experiments, with its power.
  crossover_power:
    make: tables.power:crossover_power
    from: {rates: *rates}
    settings: {simulation: simulation, power: power, alpha: context.alpha}
    seeded: true
    simulated: true
    caption: The chance that each of the paper's designs shows a crossover, under each observer.
  rating_curves:
    make: tables.curves:rating_curves
    from: *all_trials
    caption: The curves of the AB tests, for each participant and on average.
  condition_curves:
    make: tables.curves:condition_curves
    from: {trials: simulated_trials}
    caption: The mean curves in each condition of the simulated experiments.
  mean_ratings:
    make: tables.curves:mean_ratings
    from: {trials: [experiments/adler2018/trials, simulated_trials]}
    caption: Mean rating in bins of stimulus value.
  findings:
    make: tables.findings:findings
    from: {dominance: dominance, power: crossover_power}
  claims:
    make: tables.claims:claims
    from:
      printed: resources/printed/balakrishnan1996.tsv
      table01: table01
      dominance: dominance
      power: crossover_power

figures:
  fig01:
    make: figures.theory:strength_distributions
    from: {curves: model_curves}
    caption: >-
      Computed from the model. Normal strength distributions in the three kinds of block, each
      scaled by how often its stimulus occurs. A has mean 0, the weak B 1 and the strong B 2.
  fig02:
    make: figures.theory:likelihood_ratios
    from: {curves: model_curves}
    caption: >-
      Computed from the model. The likelihood ratio in each block of Figure 1. The three meet where
      the weak and the strong B are equally likely, at strength 1.5, and there L = e.
  fig03:
    make: figures.theory:confidence_distributions
    from: {curves: model_curves}
    with: {observer: likelihood_ratio, variances: [equal, unequal]}
    caption: >-
      Computed from the model. The optimal observer's distributions of confidence, with the
      strengths of Figure 1 (a), and with SDs of 1, 1.25 and 1.5 (b). One stimulus's curves from
      different blocks cross.
  fig04:
    make: figures.theory:confidence_distributions
    from: {curves: model_curves}
    with: {observer: distance, variances: [equal]}
    caption: >-
      Computed from the model. The distance observer's distributions of confidence, with the
      strengths of Figure 1 and the most accurate cutoff in each block. One stimulus's curves from
      different blocks are shifted, and never cross.
  fig05:
    make: figures.ab_tests:ab_test
    from: &ab {curves: rating_curves, conditions: condition_curves, dominance: dominance}
    with: &memory {curve: certainty, real: [{experiment: pratte2010}], tasks: [recognition]}
    caption: >-
      Objective certainty in recognition memory: the share of studied words at each rating, for the
      data set of Pratte et al. (a) and for Experiment 1 simulated under each observer (b, c). Grey
      lines are participants; black is their mean and its standard error.
  fig06:
    make: figures.ab_tests:ab_test
    from: *ab
    with: {<<: *memory, curve: convexity}
    caption: >-
      Convexity in recognition memory. V(k) should rise and stay below 1. Participants and their
      mean in the data set of Pratte et al. (a), and the mean in each of the seven conditions of
      Experiment 1, simulated under each observer (b, c).
  fig07:
    make: figures.ab_tests:ab_test
    from: *ab
    with: {<<: *memory, curve: hazard}
    caption: >-
      Hazard dominance in recognition memory. U(k), on a logarithmic axis, should rise. Panels are
      as in Figure 6. A participant's curve ends where no new word has a higher rating, and keeps
      its last value in the mean. Simulated means stop where over a tenth of the curves have ended.
  fig08:
    make: figures.context:recognition
    from: {curves: condition_curves, context: context}
    caption: >-
      Experiment 1, simulated. Mean rating distributions of one stimulus in different blocks, for
      optimal (a to c) and distance (d to f) observers. The verdicts compare pure weak with pure
      strong blocks for A, and the pure with the weak+strong block for each B; their power is
      estimated from the sample.
  fig09:
    make: figures.ab_tests:ab_test
    from: *ab
    with: &perception
      curve: certainty
      real: [{experiment: adler2018, task: A}, {experiment: adler2018, task: B}]
      tasks: [discrimination, lines]
    caption: >-
      Objective certainty in perception: the two tasks in the data set of Adler and Ma (a, b), and
      line discrimination (c, d) and categorization (e, f) simulated under each observer. Grey
      lines are participants; black is their mean and its standard error.
  fig10:
    make: figures.ab_tests:ab_test
    from: *ab
    with: {<<: *perception, curve: convexity}
    caption: >-
      Convexity in perception, with the panels of Figure 9. V(k) should rise and stay below 1.
      Simulations show the mean of two participants in each condition.
  fig11:
    make: figures.ab_tests:ab_test
    from: *ab
    with: {<<: *perception, curve: hazard}
    caption: >-
      Hazard dominance in perception, with the panels of Figure 9. U(k), on a logarithmic axis,
      should rise. Simulations show the mean of two participants in each condition.
  fig12:
    make: figures.context:perception
    from: {curves: condition_curves, context: context}
    with: {tasks: [discrimination, lines, numbers]}
    caption: >-
      Experiments 2 and 3, simulated. Rating distributions by stimulus and block, averaged over two
      optimal (a to c) or two distance (d to f) observers. The verdicts compare A in pure weak and
      pure strong blocks; their power is estimated from the sample.
  fig13:
    make: figures.context:mean_ratings
    from: {means: mean_ratings, curves: model_curves}
    caption: >-
      Mean rating against stimulus value: at each difficulty (1 is easiest) in the data set of Adler
      and Ma (a, b), in line categorization simulated under each observer (c, d), and as predicted
      for the paper's line lengths, with criterion noise (e, f).
  fig14:
    make: figures.context:central_mean_ratings
    from: {means: mean_ratings}
    caption: >-
      The central stimulus values of Figure 13, a to d. The optimal observer's curves meet only
      midway between the two kinds of B, so below that point it too rates highest in pure weak
      blocks and lowest in pure strong ones.
  crossover_chance:
    make: figures.context:crossover_power
    from: {power: crossover_power}
    settings: {sensitivities: simulation.sensitivities}
    caption: >-
      Simulation of the paper's designs, for A in pure weak against pure strong blocks. The true
      size of the reversal, in cumulative probability (a), and the chance that it is significant
      (b) or shows in the sample's curves (c), against how far out the rating criteria lie.
