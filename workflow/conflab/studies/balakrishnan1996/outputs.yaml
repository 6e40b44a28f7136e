# The study's own tables and figures. docs/study-folder.md explains the keys.

title: Optimal or distance-based confidence (Balakrishnan & Ratcliff, 1996)
citation: >-
  Balakrishnan & Ratcliff (1996). Testing models of decision making using confidence ratings in
  classification. Journal of Experimental Psychology: Human Perception and Performance, 22, 615–633.
order: 3
question: >-
  Does confidence follow the odds of being right, as an optimal observer's would, or only the
  distance of the evidence from a criterion?
source: paper
rests_on: Theory, other data (Pratte et al., 2010; Adler & Ma, 2018) and simulation
lead_figure: crossover_chance
background: >-
  People classify a stimulus as A or B, such as a new or a studied word, on a scale from surest A to
  surest B. Each stimulus evokes a noisy strength. The optimal observer rates the likelihood ratio
  (L), the odds of B against A given that strength. The distance observer rates how far the strength
  lies from a cutoff. Optimality requires four orderings of the ratings of A and B: certainty,
  distribution, hazard and convexity. Distance observers can obey them too. The two part ways when B
  is weak in some blocks and strong in others. A pure block has one strength of B, and a mixed block
  several. An optimal observer's distributions of ratings from different blocks then cross, which is
  the crossover; a distance observer's only shift.
methods:
  - >-
    The paper's predictions are computed exactly from the two observers, over a range of normal
    strength distributions. We worked from a scanned text, so some apparent misprints may be faults
    of the scan.
  - >-
    The paper judged the four orderings by eye, and its trials are not available. We test them in
    each participant of two public data sets, on recognition memory (Pratte, Rouder & Morey, 2010)
    and on categorization (Adler & Ma, 2018), by permuting the stimulus labels. The four tests are
    not corrected for each other, and mild violations go undetected. An ordering holds unless more
    participants reject it than false alarms would explain.
  - >-
    Neither data set has mixed and pure blocks, so the crossover is studied by simulating the
    paper's three experiments under each observer, with sensitivities derived from its printed
    rates. The spacing of the rating criteria and the exact numbers of trials are our assumptions.
  - >-
    The observers are also fitted to each participant's recognition ratings by maximum likelihood,
    and compared by the Akaike information criterion (AIC), summed over participants; lower is
    better.
labels:
  experiment: {pratte2010: Pratte et al. (2010), adler2018: Adler & Ma (2018)}
  variant: {ratings: Ratings}
  observer: {likelihood_ratio: Optimal, distance: Distance}

fit_figures:
  model_comparison:
    title: The observers compared on the ratings of {experiment}
    caption: >-
      The observers fitted to each participant of {experiment}. AIC summed over participants, less
      the best model's, with 95% intervals (a); lower is better. How many participants each model
      fits best (b). The likelihood-ratio observer is the optimal one, and “unequal” lets the
      variances of the two strengths differ.
  predictions:
    title: The ratings of {experiment}, and the observers' fits
    caption: >-
      How often each rating was given to new words (stimulus A) and to studied words (stimulus B) in
      {experiment}. Points are means and standard errors across participants. Lines are each
      observer, simulated on each participant's trials at their estimates. The likelihood-ratio
      observer is the optimal one, and “unequal” lets the variances of the two strengths differ.

tables:
  model_curves:
    title: The models' exact curves
    make: tables.predictions:model_curves
    caption: The exact curves behind the figures of the two observers and of their mean ratings.
    columns:
      variances: Whether the strengths' variances are equal
      block: The kind of block
      quantity: What is plotted
      x: The strength, confidence or stimulus value
      y: The curve's height
      stimulus: The stimulus
      observer: The observer
  table01:
    title: What each observer predicts
    make: tables.predictions:table01
    show: true
    caption: >-
      The paper's Table 1, computed from the models: whether each observer has each property under
      all, some or none of a range of normal strength distributions.
    columns:
      observer: The observer
      test: The property
      prediction: Whether it holds always, sometimes or never
      holds_in: Sets of strength distributions for which it holds
      models: Sets tried
  simulated_trials:
    title: The simulated trials
    make: tables.experiments:simulated_trials
    from: {rates: &rates resources/printed/balakrishnan1996_rates.tsv}
    settings: {simulation: simulation}
    seeded: true
    simulated: true
    trial_level: true
    caption: The three experiments, simulated under each observer.
    columns:
      task: The task
      observer: The simulated observer; empty for people
      block: The kind of block
      stimulus: The stimulus
      rating: From surest A to surest B
      stimulus_value: The line's length or the number
  table02: &rate_table
    title: Response rates in recognition memory
    make: tables.experiments:rate_table
    from: {rates: *rates, trials: simulated_trials}
    settings: {simulation: simulation}
    with: {table: "2"}
    show: true
    caption: >-
      The paper's Table 2. The printed rates of B responses in recognition memory, the sensitivities
      and cutoffs derived from them, and the rates of each simulated observer.
    columns:
      task: The task
      block: The kind of block
      stimulus: The stimulus
      printed: The printed rate of B responses
      sensitivity: The sensitivity that it implies
      cutoff: The cutoff that it implies
      simulated_likelihood_ratio: The simulated optimal observer's rate
      simulated_distance: The simulated distance observer's rate
  table03:
    title: Response rates in discrimination and categorization
    <<: *rate_table
    with: {table: "3"}
    caption: >-
      The paper's Table 3. The printed rates of B responses in discrimination and categorization,
      the sensitivities and cutoffs derived from them, and the rates of each simulated observer.
  dominance:
    title: Each participant's tests of the four orderings
    make: tables.inference:dominance
    from: &all_trials
      trials: [experiments/pratte2010/trials, experiments/adler2018/trials, simulated_trials]
    settings: {permutations: dominance.permutations}
    seeded: true
    caption: A small p is evidence against the ordering, and so against optimality.
    columns:
      task: The task
      observer: The simulated observer; empty for people
      test: The ordering
      statistic: The size of its violation
      p: The p-value, by permutation
      trials: Trials
  context:
    title: Tests for a crossover
    make: tables.inference:context
    from: {trials: simulated_trials}
    settings: {settings: context}
    seeded: true
    caption: The test for a crossover in the simulated experiments, with its power.
    columns:
      task: The task
      observer: The simulated observer; empty for people
      stimulus: The stimulus whose ratings are compared
      weaker: The block with the weaker B
      stronger: The block with the stronger B
      level: One participant, or the group
      verdict: Crossing, ordered or inconclusive
      power: The chance that an optimal observer like this one crosses
      statistic: The size of the crossover, in standard errors
      p: Its p-value
      p_optimal: The chance that an optimal observer crosses as little
      largest_gap: The largest gap between the cumulative distributions
      smallest_gap: The smallest
      n: Participants
  crossover_power:
    title: The chance of a crossover
    make: tables.power:crossover_power
    from: {rates: *rates}
    settings: {simulation: simulation, power: power, alpha: context.alpha}
    seeded: true
    simulated: true
    caption: The chance that each of the paper's designs shows a crossover, under each observer.
    columns:
      task: The task
      observer: The simulated observer; empty for people
      stimulus: The stimulus whose ratings are compared
      weaker: The block with the weaker B
      stronger: The block with the stronger B
      sensitivities: The blocks whose printed rates set the sensitivities
      criteria_span: How far out the rating criteria lie, in log odds
      as_simulated: Whether the simulated experiments use this setting
      reversal: The true size of the crossover
      significant: The chance that it is significant
      visible: The chance that it shows in a plot
  rating_curves:
    title: Curves of the four orderings
    make: tables.curves:rating_curves
    from: *all_trials
    caption: The curves whose rise is tested, for each participant and on average.
    columns:
      task: The task
      observer: The simulated observer; empty for people
      curve: The ordering
      rating: From surest A to surest B
      mean: Mean across participants
      sem: Its standard error
      n: Participants
      level: One participant, or the group
      value: One participant's value
  condition_curves:
    title: Mean curves in each simulated condition
    make: tables.curves:condition_curves
    from: {trials: simulated_trials}
    caption: The mean curves in each condition of the simulated experiments.
    columns:
      task: The task
      observer: The simulated observer; empty for people
      block: The kind of block
      signal: The strength of B
      curve: What is plotted
      rating: From surest A to surest B
      mean: Mean across participants
      sem: Its standard error
      n: Participants
  mean_ratings:
    title: Mean ratings by stimulus value
    make: tables.curves:mean_ratings
    from: {trials: [experiments/adler2018/trials, simulated_trials]}
    caption: Mean rating in bins of stimulus value.
    columns:
      task: The task
      observer: The simulated observer; empty for people
      condition: The difficulty or the kind of block
      stimulus_value: The centre of the bin
      mean: Mean across participants
      sem: Its standard error
      n: Participants
  findings:
    title: The findings, in sentences
    make: tables.findings:findings
    from:
      dominance: dominance
      power: crossover_power
      claims: claims
      comparison: comparison
      summaries: fit_summaries
  claims:
    title: The paper's predictions and results, checked
    make: tables.claims:claims
    from:
      printed: resources/printed/balakrishnan1996.tsv
      table01: table01
      dominance: dominance
      power: crossover_power

figures:
  fig01:
    title: Strengths in each kind of block
    make: figures.theory:strength_distributions
    from: {curves: model_curves}
    caption: >-
      Computed from the model. Normal strength distributions in the three kinds of block, each
      scaled by how often its stimulus occurs. A has mean 0, the weak B 1 and the strong B 2.
  fig02:
    title: The likelihood ratio in each block
    make: figures.theory:likelihood_ratios
    from: {curves: model_curves}
    caption: >-
      Computed from the model. The likelihood ratio (L) in each kind of block. The three meet where
      the weak and the strong B are equally likely, at strength 1.5, and there L = e.
  fig03:
    title: An optimal observer's distributions of confidence
    make: figures.theory:confidence_distributions
    from: {curves: model_curves}
    with: {observer: likelihood_ratio, variances: [equal, unequal]}
    caption: >-
      Computed from the model. The optimal observer's distributions of confidence, with strengths of
      equal variance (a), and with SDs of 1, 1.25 and 1.5 (b). One stimulus's curves from different
      blocks cross.
  fig04:
    title: A distance observer's distributions of confidence
    make: figures.theory:confidence_distributions
    from: {curves: model_curves}
    with: {observer: distance, variances: [equal]}
    caption: >-
      Computed from the model. The distance observer's distributions of confidence, with strengths
      of equal variance and the most accurate cutoff in each block. One stimulus's curves from
      different blocks are shifted, and never cross.
  fig05:
    title: Objective certainty in recognition memory
    make: figures.ab_tests:ab_test
    from: &ab {curves: rating_curves, conditions: condition_curves, dominance: dominance}
    with: &memory {curve: certainty, real: [{experiment: pratte2010}], tasks: [recognition]}
    caption: >-
      The share of studied words at each rating, for the data set of Pratte et al. (a) and for
      Experiment 1 simulated under each observer (b, c). Grey lines are participants; black is their
      mean and its standard error.
  fig06:
    title: Convexity in recognition memory
    make: figures.ab_tests:ab_test
    from: *ab
    with: {<<: *memory, curve: convexity}
    caption: >-
      V(k), the ratio of B's cumulative ratings to A's, should rise and stay below 1. Participants
      and their mean in the data set of Pratte et al. (a), and the mean in each of the seven
      conditions of Experiment 1, simulated under each observer (b, c).
  fig07:
    title: Hazard dominance in recognition memory
    make: figures.ab_tests:ab_test
    from: *ab
    with: {<<: *memory, curve: hazard}
    caption: >-
      U(k), the ratio of B's to A's share of ratings above k, should rise; its axis is logarithmic.
      Participants and their mean in the data set of Pratte et al. (a), and Experiment 1 simulated
      under each observer (b, c). A participant's curve ends where no new word has a higher rating,
      and keeps its last value in the mean. Simulated means stop where over a tenth of the curves
      have ended.
  fig08:
    title: Simulated crossovers in recognition memory
    make: figures.context:recognition
    from: {curves: condition_curves, context: context}
    caption: >-
      Experiment 1, simulated. Mean rating distributions of one stimulus in different blocks, for
      optimal (a to c) and distance (d to f) observers. The verdicts compare pure weak with pure
      strong blocks for A, and the pure with the weak+strong block for each B; their power is
      estimated from the sample.
  fig09:
    title: Objective certainty in perception
    make: figures.ab_tests:ab_test
    from: *ab
    with: &perception
      curve: certainty
      real: [{experiment: adler2018, task: A}, {experiment: adler2018, task: B}]
      tasks: [discrimination, lines]
    caption: >-
      The share of B at each rating, for the two tasks of Adler and Ma (a, b), and line
      discrimination (c, d) and categorization (e, f) simulated under each observer. Grey lines are
      participants; black is their mean and its standard error.
  fig10:
    title: Convexity in perception
    make: figures.ab_tests:ab_test
    from: *ab
    with: {<<: *perception, curve: convexity}
    caption: >-
      V(k), the ratio of B's cumulative ratings to A's, should rise and stay below 1. The two tasks
      of Adler and Ma (a, b), and line discrimination (c, d) and categorization (e, f) simulated
      under each observer. Simulations show the mean of two participants in each condition.
  fig11:
    title: Hazard dominance in perception
    make: figures.ab_tests:ab_test
    from: *ab
    with: {<<: *perception, curve: hazard}
    caption: >-
      U(k), the ratio of B's to A's share of ratings above k, should rise; its axis is logarithmic.
      The two tasks of Adler and Ma (a, b), and line discrimination (c, d) and categorization (e, f)
      simulated under each observer. Simulations show the mean of two participants in each
      condition.
  fig12:
    title: Simulated crossovers in perception
    make: figures.context:perception
    from: {curves: condition_curves, context: context}
    with: {tasks: [discrimination, lines, numbers]}
    caption: >-
      Experiments 2 and 3, simulated. Rating distributions by stimulus and block, averaged over two
      optimal (a to c) or two distance (d to f) observers. The verdicts compare A in pure weak and
      pure strong blocks; their power is estimated from the sample.
  fig13:
    title: Mean rating by stimulus value
    make: figures.context:mean_ratings
    from: {means: mean_ratings, curves: model_curves}
    caption: >-
      Mean rating against stimulus value: at each difficulty (1 is easiest) in the data set of Adler
      and Ma (a, b), in line categorization simulated under each observer (c, d), and as predicted
      for the paper's line lengths, with criterion noise (e, f).
  fig14:
    title: Mean rating at central stimulus values
    make: figures.context:central_mean_ratings
    from: {means: mean_ratings}
    caption: >-
      Mean rating at the central stimulus values, in the data set of Adler and Ma (a, b) and in line
      categorization simulated under each observer (c, d). The optimal observer's curves meet only
      midway between the two kinds of B, so below that point it too rates highest in pure weak
      blocks and lowest in pure strong ones.
  crossover_chance:
    title: The chance that the paper's designs show a crossover
    make: figures.context:crossover_power
    from: {power: crossover_power}
    settings: {sensitivities: simulation.sensitivities}
    caption: >-
      Simulation of the paper's designs, for stimulus A in blocks whose B is always weak against
      blocks whose B is always strong. The true size of the crossover, in cumulative probability
      (a), and the chance that it is significant (b) or shows in the sample's curves (c), against
      how far out the rating criteria lie.
