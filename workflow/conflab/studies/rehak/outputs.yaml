# The study's own tables and figures. docs/study-folder.md explains the keys.

title: Sampling after the decision (Rehák)
citation: >-
  Rehák, R. Sequential sampling beyond decisions? A normative model of decision confidence. Slides.
order: 4
question: >-
  When does it pay to keep gathering evidence after a choice, only to refine confidence, and do
  people do so?
source: slides
rests_on: Theory, and other data (Herregods et al.; Comay et al.), since the slides have none
lead_figure: model_comparison
background: >-
  In the model, an observer gathers noisy evidence about which of two options is better. Time has a
  cost, the cost of deciding (c), and the observer chooses when its belief reaches a boundary. It
  may then go on sampling, in a second stage, to make its confidence more accurate; that time has
  its own cost, the cost of confidence (c̄). The optimal observer stops both stages at the best
  moment. The fixed-time observer decides in the same way, and then samples for a fixed time.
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
  variant: {main: "Choices, ratings and times"}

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
  findings:
    title: The findings, in sentences
    make: tables.findings:findings
    from:
      claims: claims
      patterns: patterns
      comparison: experiments/herregods/main/comparison
      quality: experiments/herregods/main/fit_quality

figures:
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
    title: Optimal sampling against a fixed time
    make: figures.people:model_comparison
    from:
      fits: experiments/herregods/main/fits
      comparison: experiments/herregods/main/comparison
      quality: experiments/herregods/main/fit_quality
    caption: >-
      The optimal observer against one that samples for a fixed time, for the group (a) and each
      participant (b). How often each model fails a check of a distribution or of a rank
      correlation (c). The optimal observer's fitted costs under the two instructions (d).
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
      Parameters estimated from trials simulated at participants' fitted values, and in the last
      panel how often each model is chosen. Costs, the prior's scale and the rating delay and its
      spread are on logarithmic axes.
