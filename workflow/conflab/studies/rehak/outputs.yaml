# The study's own tables and figures. docs/study-folder.md explains the keys.

title: Sampling after the decision (Rehák)
citation: >-
  Rehák, R. Sequential sampling beyond decisions? A normative model of decision confidence. Slides.
order: 4
question: >-
  When does it pay to keep gathering evidence after a choice, only to refine confidence, and do
  people's confidence boundaries have the optimal shape?
source: slides
rests_on: Theory, and other data (Herregods et al.; Comay et al.), since the slides have none
lead_figure: boundary_shape
background: >-
  In the model, an observer gathers noisy evidence about which of two options is better. Time has a
  cost, the cost of deciding (c), and the observer chooses when its belief reaches a boundary. It
  may then go on sampling, in a second stage, to make its confidence more accurate; that time has
  its own cost, the cost of confidence (c̄). The optimal observer stops both stages at the best
  moment. Two rivals decide in the same way. One then samples for a fixed time. The other samples
  until the evidence meets one of two free boundaries: straight lines above and below the evidence
  at the decision, whose distances and rate of collapse are fitted. 2DSD and dynaViTE are diffusion
  models with flat decision boundaries and a second stage of fixed length; dynaViTE adds a sense of
  how visible the stimulus is, and lowers confidence after slow decisions.
  Confidence time is the time from the choice to the rating. Resolution is how much higher
  confidence is for correct choices than for errors.
methods:
  - >-
    We solve both boundaries numerically, and check each lemma, the theorem and the conjecture by a
    method that does not assume it. We had the slides' text but not their figures, so our boundaries
    are not compared with theirs.
  - >-
    The slides list 13 empirical patterns from Moran et al. (2015); the last has two parts, so we
    count 14. Each is estimated within participants and tested across them by a two-sided t
    test at .05, uncorrected. The slides define neither difficulty nor time pressure, so the model's
    definitions are ours.
  - >-
    The fits use Experiment 2 of Herregods et al. (doi:10.1101/2023.02.27.530208), in which people
    judged moving dots and rated their confidence from 1 to 6, under instructions to be fast or
    accurate. Each observer is fitted to each person's choices, ratings and both times by maximum
    likelihood. They are compared by the Akaike information criterion (AIC), summed over people;
    lower is better, and they tie if the 95% interval of the difference includes zero.
  - >-
    All three observers have a drift that varies between trials, a cost of deciding that changes
    with practice, and a delay before the rating that depends on practice, both instructions and the
    decision's time. Free boundaries have three more parameters than the others. To see what that
    and the search are worth, all three are fitted to data simulated from each of them. Measures of
    the free boundaries are compared, uncorrected, between people and the optimal observers that
    were simulated from their estimates.
  - >-
    2DSD and dynaViTE predict no confidence time. To compare with them, the observers are fitted
    again with that time integrated out. All five models then have the same lapses and instructions,
    and none has practice or a bias towards one answer.
  - >-
    A person's fit is poor if it fails any of nine checks against simulations of that fit, at a
    level of .01 shared among them: five of distributions and four of rank correlations. The
    likelihoods have local optima, so read one person's estimates with care.
labels:
  experiment:
    herregods: Herregods et al.
    model_0.007: The model, cost of confidence 0.007
    model_0.007_both: The model, cost of confidence 0.007, raised by time pressure
    model_0.012: The model, cost of confidence 0.012
    model_0.012_both: The model, cost of confidence 0.012, raised by time pressure
    comay2023_1: Comay et al., experiment 1
    comay2023_2: Comay et al., experiment 2
    comay2023_3: Comay et al., experiment 3
    comay2023_4: Comay et al., experiment 4
    comay2023_5: Comay et al., experiment 5
  variant: {main: "Choices, ratings and both times", three_measures: Without confidence times}

tables:
  boundaries:
    title: The optimal boundaries
    make: tables.theory:boundaries
    settings: {model: model, costs: confidence_costs, times: times}
    caption: Where the observer decides, and where it stops sampling for confidence, at each time.
    columns:
      confidence_cost: The cost of confidence, per unit of time
      t: Time
      decision_boundary: Where it decides, in standard deviations of its belief
      confidence_boundary: Where it stops sampling for confidence, in the same units
      inner_boundary: The bound of Lemma 4, in the same units
      evidence_centre: The evidence at which it is undecided
      evidence_scale: The evidence for each standard deviation
  sample_paths:
    title: Simulated trials
    make: tables.theory:sample_paths
    settings: &problems {model: model, costs: confidence_costs}
    seeded: true
    simulated: true
    caption: The evidence over time in the trials that the figures show.
    columns:
      confidence_cost: The cost of confidence, per unit of time
      path: The trial
      stage: Before or after the decision
      t: Time
      evidence: The evidence so far
  joint_distribution:
    title: The model's joint distribution
    make: tables.theory:joint_distribution
    settings: *problems
    caption: Cells of choice and the two times, with their probabilities and mean outcomes.
    columns:
      confidence_cost: The cost of confidence, per unit of time
      choice: The option chosen
      decision_from: The cell's earliest decision time
      decision_to: Its latest
      confidence_to: Its longest confidence time; 0 is no second stage
      changed_mind: Whether confidence ends below one half
      decision_time: Mean decision time
      confidence: Mean final confidence
      confidence_time: Mean time from the choice to the rating
      confidence_at_decision: Mean confidence at the choice
      probability: The cell's probability
      brier_score: Mean squared error of confidence
  regimes:
    title: Which decisions have a second stage
    make: tables.theory:regimes
    from: {cells: joint_distribution}
    settings: *problems
    caption: >-
      For each cost of confidence, the decisions that are followed by more sampling, and mean
      outcomes.
    columns:
      confidence_cost: The cost of confidence, per unit of time
      regime: Which decisions have a second stage
      two_stage_from: The earliest decision time with a second stage
      two_stage_to: The latest
      p_fast_one_stage: The share of decisions too fast for one
      p_two_stage: The share of decisions with one
      deadline: The time by which all sampling for confidence ends
      p_after_deadline: The share of decisions after it
      confidence: Mean confidence
      accuracy: The share of correct choices
      decision_time: Mean decision time
      confidence_time: Mean time from the choice to the rating
      brier_score: Mean squared error of confidence
  simpler_versions:
    title: The model beside two simpler versions
    make: tables.theory:simpler_versions
    from: {cells: joint_distribution}
    settings: *problems
    caption: >-
      The full model, one with a known difficulty, and one with times fixed in advance. The
      derivations are ours.
    columns:
      confidence_cost: The cost of confidence, per unit of time
      version: The version of the model
      accuracy: The share of correct choices
      decision_time: Mean decision time
      confidence_time: Mean time from the choice to the rating
      brier_score: Mean squared error of confidence
      decision_log_odds: The constant threshold for deciding, where difficulty is known
      confidence_log_odds: The same for confidence
  regime_map:
    title: Second stages over both costs
    make: tables.theory:regime_map
    settings: {model: model, grid: regime_map}
    caption: Which decisions are followed by more sampling, over a grid of the two costs.
    columns:
      decision_cost: The cost of deciding, per unit of time
      confidence_cost: The cost of confidence, per unit of time
      regime: Which decisions have a second stage
      two_stage_from: The earliest decision time with a second stage
      two_stage_to: The latest
      p_fast_one_stage: The share of decisions too fast for one
      p_two_stage: The share of decisions with one
      three_intervals_from: The lowest cost of confidence at which the conjecture holds
      three_intervals_to: The highest
  claims:
    title: The slides' statements, checked
    make: tables.claims:claims
    from: {printed: resources/printed/rehak.tsv}
    settings: *problems
    seeded: true
  model_patterns:
    title: The 13 patterns in the model
    make: tables.model_patterns:model_patterns
    settings: {model: model, costs: confidence_costs.printed, simulation: simulation}
    seeded: true
    simulated: true
    caption: Each pattern in people simulated from the model.
    columns:
      pattern: Its number on the slides
      estimate: The mean correlation or difference; positive agrees with the pattern
      t: The t statistic across participants
      p: Its two-sided p-value
      holds: Whether the estimate is positive with p < .05
      verdict: Whether it holds, is reversed, is inconclusive or cannot be tested
      n: Participants
      ci_low: Lower limit of the 95% interval
      ci_high: Upper limit of the 95% interval
      d_z: The effect size
      description: The pattern in words
      statistic: What is estimated
      note: Why it cannot be tested
  patterns:
    title: The 13 patterns in the model and in people
    make: tables.patterns:patterns
    from:
      model: model_patterns
      own: experiments/herregods/trials
      duds:
        - ../comay2023/experiments/1/trials
        - ../comay2023/experiments/2/trials
        - ../comay2023/experiments/3/trials
        - ../comay2023/experiments/4/trials
        - ../comay2023/experiments/5/trials
    caption: Each pattern in simulations of the model and in six experiments.
    columns:
      pattern: Its number on the slides
      estimate: The mean correlation or difference; positive agrees with the pattern
      t: The t statistic across participants
      p: Its two-sided p-value
      holds: Whether the estimate is positive with p < .05
      verdict: Whether it holds, is reversed, is inconclusive or cannot be tested
      n: Participants
      ci_low: Lower limit of the 95% interval
      ci_high: Upper limit of the 95% interval
      d_z: The effect size
      description: The pattern in words
      statistic: What is estimated
      note: Why it cannot be tested
  predictions: &from_fits
    title: Data and the observers' predictions
    each: variant
    variants: [main]
    make: tables.predictions:distributions
    from:
      trials: "experiments/{experiment}/trials"
      fits: "experiments/{experiment}/{variant}/fits"
    settings: {replicates: prediction_replicates}
    models: true
    seeded: true
    caption: Curves pooled over participants, as observed and as simulated from each fit.
    columns:
      source: The data, or a fitted observer
      curve: What is plotted
      x: The time, rating, coherence or quintile
      y: The density, share or mean
  fit_quality:
    title: Checks of each person's fit
    <<: *from_fits
    make: tables.predictions:fit_quality
    caption: Each person's trials against simulations of their own fit.
    columns:
      model: The observer
      check: The distribution, or the pair of measures whose rank correlation is checked
      discrepancy: The Kolmogorov-Smirnov distance, or observed less predicted correlation
      p: Its p-value
      failed: Whether this check fails
      fit: Poor if any of the person's checks fails
  fitted_patterns:
    title: The 13 patterns in the fitted observers
    <<: *from_fits
    make: tables.predictions:fitted_patterns
    simulated: true
    caption: Each pattern in simulations of the fits.
    columns:
      pattern: Its number on the slides
      estimate: The mean correlation or difference; positive agrees with the pattern
      t: The t statistic across participants
      p: Its two-sided p-value
      holds: Whether the estimate is positive with p < .05
      verdict: Whether it holds, is reversed, is inconclusive or cannot be tested
      n: Participants
      ci_low: Lower limit of the 95% interval
      ci_high: Upper limit of the 95% interval
      d_z: The effect size
      description: The pattern in words
      statistic: What is estimated
      note: Why it cannot be tested
      model: The observer
  fitted_boundaries: &of_boundaries
    title: Fitted confidence boundaries
    each: variant
    variants: [main]
    make: tables.shape:fitted_boundaries
    from:
      trials: "experiments/{experiment}/trials"
      fits: "experiments/{experiment}/{variant}/fits"
      refits: "experiments/{experiment}/{variant}/recovery_fits"
    models: true
    caption: >-
      Where sampling for confidence stops, in evidence for the choice, averaged over the two
      instructions for the decision.
    columns:
      source: Optimal or free boundaries, and whether for people or for simulated optimal observers
      decision: Quick is the 10th percentile of a person's decision times, and typical the median
      instruction: The instruction for the rating
      line: The upper or the lower boundary, or the evidence at the decision
      elapsed: Seconds since the decision
      n: Data sets
      first_quartile: The first quartile across them
      median: Their median
      third_quartile: Their third quartile
  boundary_measures:
    <<: *of_boundaries
    title: Each data set's free boundaries
    make: tables.shape:boundary_measures
    caption: Free boundaries fitted to each person, and to optimal observers simulated from them.
    columns:
      source: Whether they were fitted to the person or to the simulated optimal observer
      aic_lead: The optimal observer's AIC less that of the free boundaries
      upper_distance: From the evidence at the decision up to a boundary, averaged over trials
      lower_distance: The same, down to the other boundary
      collapse_rate: How far each boundary moves inwards in a second
      two_stage: The share of the person's decisions after which the fitted optimal observer samples on
  shape_tests:
    title: People against simulated optimal observers
    make: tables.shape:shape_tests
    from: {measures: experiments/herregods/main/boundary_measures}
    caption: >-
      Each measure of the free boundaries in people, less that in the optimal observers simulated
      from their estimates. The tests are paired, allow for skew, and are uncorrected. With few
      simulated observers, the results for the two distances change with the seed.
    columns:
      measure: The measure of the free boundaries
      people: Its mean in the people from whom observers were simulated
      if_optimal: Its mean in those simulated observers
      n: Participants
      estimate: The mean difference
      ci_low: Lower limit of the 95% interval
      ci_high: Upper limit of the 95% interval
      t: The t statistic across participants
      df: Its degrees of freedom
      p: Its two-sided p-value
  findings:
    title: The findings, in sentences
    make: tables.findings:findings
    from:
      claims: claims
      patterns: patterns
      fits: experiments/herregods/main/fits
      comparison: experiments/herregods/main/comparison
      three_measures: experiments/herregods/three_measures/comparison
      quality: experiments/herregods/main/fit_quality
      recovery: experiments/herregods/main/model_recovery
      measures: experiments/herregods/main/boundary_measures
      tests: shape_tests

figures:
  boundary_shape:
    title: Fitted against optimal confidence boundaries
    make: figures.shape:boundary_shape
    from:
      curves: experiments/herregods/main/fitted_boundaries
      measures: experiments/herregods/main/boundary_measures
    caption: >-
      Where sampling stops after a decision at the 10th percentile (a, b) and at the median (d, e)
      of each participant's times. Lines are medians across data sets, and bands span the middle
      half. Zero is indifference, and the evidence's noise has an SD of 1 in a second. A decision
      outside the optimal boundaries is followed by no sampling. Straight lines cannot copy that,
      so the fair comparison for the purple lines is with the dashed ones, which free boundaries
      find when the observer is in truth optimal. For each data set, c shows how much
      better free boundaries fit, and f how far their upper one lies beyond the decision.
  boundaries:
    title: The optimal boundaries
    make: figures.theory:boundaries
    from: &solution {curves: boundaries, paths: sample_paths, regimes: regimes}
    settings: {costs: confidence_costs.printed}
    caption: >-
      The optimal boundaries for the printed costs of confidence: in evidence, with four simulated
      trials, picked to span the decision times, whose decisions are dots (a, b), and in posterior
      SDs (c, d). Sampling goes on after a decision wherever the confidence boundary lies outside
      the decision boundary.
  three_intervals:
    title: The conjectured case
    make: figures.theory:three_intervals
    from: *solution
    settings: {cost: confidence_costs.three_intervals}
    caption: >-
      The conjectured case. The boundaries, with four simulated trials (a), and the gap between
      them (b). Where they cross twice, neither the fastest nor the slowest decisions have a second
      stage.
  regime_map:
    title: Which decisions are followed by more sampling
    make: figures.theory:regime_map
    from: {grid: regime_map}
    settings: {decision_cost: model.decision_cost, costs: confidence_costs}
    caption: >-
      Which decisions have a second stage (a), and what share of all decisions they are (b), over
      the two costs, on logarithmic axes. The conjecture holds in the dark blue band of a.
  time_distributions:
    title: Predicted times and confidence
    make: figures.theory:time_distributions
    from: {cells: joint_distribution}
    caption: >-
      The model's predictions, from the forward equation. Decision times (a), confidence times (b),
      their relation (c), and confidence (d). The curves of b start at the probability of a second
      stage.
  patterns:
    title: The 13 patterns in the model and in people
    make: figures.people:patterns
    from: {table: patterns, fitted: experiments/herregods/main/fitted_patterns}
    caption: >-
      The 13 patterns in the model (a), in the experiment of Herregods et al. and the five with
      duds of Comay et al. (b), and in the models fitted to Herregods et al. (c). Numbers are mean
      correlations or differences in each source's own units, positive if they agree with the
      pattern; colours and stars give the t test across participants. In the model, time pressure
      raises the cost of deciding, and under "both" that of confidence too.
  model_comparison:
    title: Optimal sampling against its rivals
    make: figures.people:model_comparison
    from:
      fits: experiments/herregods/main/fits
      comparison: experiments/herregods/main/comparison
      three_measures: experiments/herregods/three_measures/comparison
      quality: experiments/herregods/main/fit_quality
    caption: >-
      The optimal observer against the other observers on all four measures (a), and against those
      and two diffusion models on choices, decision times and ratings (b); lower is better. How often
      each observer of a fails a check of a distribution or of a rank correlation (c).
      The optimal observer's fitted costs under the two instructions (d).
  predictions:
    title: Data against the fitted observers
    make: figures.people:predictions
    from: {curves: experiments/herregods/main/predictions}
    caption: >-
      Observed and predicted times, accuracy and ratings, pooled over participants. Predictions
      are simulated from each participant's fit. Quintiles in f are within participant and
      instructions.
  recovery:
    title: Recovery of parameters and observers
    make: figures.people:recovery
    from:
      refits: experiments/herregods/main/recovery_fits
      parameters: experiments/herregods/main/parameter_recovery
      confusion: experiments/herregods/main/model_recovery
    caption: >-
      Parameters of sampling, estimated from trials simulated at participants' fitted values, and in
      the last panel how often each model is chosen. Costs, distances and the prior's scale are on
      logarithmic axes.
