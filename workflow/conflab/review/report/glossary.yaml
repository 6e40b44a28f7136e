# The report's words for the tables that studies share and for a lab's tables. A study's
# outputs.yaml comes first. A key with * or [0-9] is a pattern.

# A column's heading, where its name would not do.
headings:
  {aic: AIC, bic: BIC, eta_p2: η²p, epsilon: ε, p_gg: p (GG), F_corrected: F (corrected),
   df1_corrected: df1 (corrected), df2_corrected: df2 (corrected), p_corrected: p (corrected),
   p_holm: p (Holm), p_tukey: p (Tukey), ci_low: 95% CI from, ci_high: 95% CI to, bf10: BF10,
   bf01: BF01, d_z: dz, sd: SD, sem: SE, se: SE, rmse: RMSE, d_prime: d′, meta_d: meta-d′,
   m_ratio: M-ratio, m_ratio_repadded: M-ratio (repadded), auroc2: type-2 ROC area,
   zroc_slope: zROC slope, brier: Brier score, mauchly_w: Mauchly's W, p_mauchly: p (Mauchly),
   ms_error: error mean square, log_likelihood: log-likelihood, variant: fit, r_s: rs,
   r_s_within_groups: rs within groups, sd_between_people: SD between people}

# Words in place of ids, by column.
labels:
  criterion: {aic: AIC, bic: BIC, cv_deviance: Held-out deviance}

# Columns that mean the same in every table.
columns:
  experiment: The experiment
  participant: The participant
  variant: The way of fitting. Models are compared only within one
  model: The model
  analysis: The set of trials and factors analysed
  measure: What was measured. Times (rt) are in seconds
  effect: The factor tested. Factors joined by a colon are their interaction
  n: The number of participants
  trials: The number of trials
  mean: The mean across participants
  sd: The standard deviation across participants
  sem: The standard error of the mean
  estimate: The estimated effect
  ci_low: The lower limit of the 95% confidence interval
  ci_high: The upper limit of the 95% confidence interval
  interval: Whether the interval compares cells within participants, or is the ordinary one of a mean
  t: The t statistic
  F: The F statistic
  df: The degrees of freedom
  df1: The degrees of freedom of the effect
  df2: The degrees of freedom of the error
  p: The p-value
  eta_p2: Partial eta squared, the effect's share of its own and its error's variance
  epsilon: Greenhouse and Geisser's estimate of sphericity; 1 means no departure from it
  p_gg: p with the Greenhouse-Geisser correction
  F_corrected: F with the correction named in its row
  df1_corrected: The effect's degrees of freedom with that correction
  df2_corrected: The error's degrees of freedom with that correction
  p_corrected: p with that correction
  correction: The correction for non-sphericity (Greenhouse-Geisser) or unequal variances (Welch)
  p_holm: p adjusted for the other tests of its family, by Holm's method. Judge the test by this
  d_z: The mean difference over the standard deviation of the differences
  d: Cohen's d between groups
  bf10: The Bayes factor for an effect against none; below 1 favours none
  dropped: The participants left out for an empty cell
  note: A remark on the row, such as why a value is empty
  free_parameters: The number of parameters that are fitted
  generating_model: The model that simulated the data

# The columns of fits, and every family's parameters.
of_fits:
  log_likelihood: The log-likelihood at the estimates; higher is better
  aic: The Akaike information criterion, which penalises each parameter; lower is better
  bic: The Bayesian information criterion, which penalises them more; lower is better
  cv_log_likelihood: The log-likelihood of trials that were held out of the fit
  converged: Whether the search ended at an optimum
  at_bound: Whether any estimate lies at a bound of its range
  bound_parameters: The parameters that do
  failure: Why this participant could not be fitted
  seed: The seed of the search's random starts
  starts: The number of places from which the search started
  starts_at_best: How many of them ended within 0.01 of the best log-likelihood
  evaluations: The number of likelihoods computed
  replicate: The number of the simulated data set
  true_*: The value of that parameter with which the data were simulated
  "*_low": The lower limit of that parameter's 95% profile-likelihood interval
  "*_high": The upper limit of that parameter's 95% profile-likelihood interval
  sensory_noise: The standard deviation of the noise in perceiving a stimulus
  precision: The precision of inference; higher means less noise in the options' probabilities
  intercept: The intercept of the line from the model's confidence to the reported one
  slope: The slope of that line
  report_noise: The standard deviation of the noise in a report of confidence
  lapse: The share of trials with a random response
  dud_weight: The weight of the options below the runner-up, in the rule Weighted residual
  criterion[0-9]*: A boundary between two neighbouring ratings, counted from the lowest
  choice_log_likelihood: The log-likelihood of the choices, from the first stage of the fit
  missed_cells: The number of cell means that the fitted line misses
  criterion: The criterion of the choice, which lies in the middle of a bipolar rating scale
  criterion_noise: The standard deviation of the criteria from trial to trial
  mean_*: The mean strength of that stimulus, where the reference stimulus has 0
  sd_*: The standard deviation of that stimulus's strength, where the reference stimulus has 1
  shift_*: The shift of the criteria in that block
  width_*: The distance between the two boundaries of that rating
  confidence_bias: The factor by which the observer misjudges its noise; above 1 is underconfidence
  confidence_variance: Confidence noise, as the variance of that factor's logarithm across trials
  criterion_shift: A fixed shift of the second decision's criterion
  sensitivity: The rate of evidence, or d′, for each unit of any stimulus strength
  sensitivity_step_*: The gain in d′ from the next harder level to that one
  sensitivity_*: The rate of evidence, or d′, at that level of difficulty
  prior_scale: The spread of the difficulties that the observer expects
  decision_cost*: The cost of time before the choice, under any instruction named
  confidence_cost*: The cost of time after the choice, under any instruction named
  sampling_time*: The fixed time of sampling after the choice, under any instruction named
  upper_distance*: From the evidence at the choice up to where sampling stops, under any instruction named
  lower_distance*: From the evidence at the choice down to where sampling stops, under any instruction named
  collapse_rate: How far each of those two boundaries moves inwards in a second
  practice_on_cost: The slope of the log cost of deciding on the log trial number
  practice_on_delay: The slope of the rating's log delay on the log trial number
  pressure_on_delay: What being told to decide fast adds to the rating's log delay
  decision_time_on_delay: The slope of the rating's log delay on the log decision time
  rating_on_delay: What each step up the rating scale adds to the rating's log delay
  decision_delay: The part of the decision time that is not spent sampling, in seconds
  rating_delay_spread: The spread of the rating's delay, on a logarithmic scale
  rating_delay*: The part of the confidence time that is not spent sampling, in seconds
  rating_noise: The scale of the noise in a rating
  middle_criterion: The boundary in the middle of the rating scale
  # Two choices with a rating. A name may end in its condition, as in noise[pace=fast].
  same_as: The models that are the same as this one in this design
  sensitivity[[]*: d′ in that condition
  criterion[[]*: The criterion of the choice in that condition
  lapse[[]*: The share of trials with a random response in that condition
  distance*: The distance from the criterion to the first boundary, after the first (minus) or second (plus) response
  boundary_*: The place of that boundary between ratings, after the first (minus) or second (plus) response
  noise*: The metacognitive noise; 0.001 stands for none
  meta_uncertainty*: The same noise, in the form of the model CAS
  accumulation*: The evidence gathered after the choice, relative to that before it
  efficiency*: The sensitivity of the sample that is rated, relative to that of the choice
  visibility_weight*: The weight of how strong the stimulus seems, from 0 to 1
  positive_weight*: The weight of the evidence for the chosen stimulus, from 0.5 to 1
  retained*: The share of the evidence that is retained, relative to the easiest level
  sd_ratio*: The second stimulus's standard deviation over the first's
  # The dynamic models. Evidence has a noise of 1 per √s.
  drift_variance*: The variance of the drift from trial to trial
  drift*: The mean rate of evidence for the right answer, at any level of difficulty named
  bound*: The distance between a diffusion's bounds, or to the bound of that accumulator in a race
  start_bias*: Where the range of starts lies, from 0 at the first response's bound to 1 at the second's
  start_range*: The range of the starts, as a share of the distance between the bounds
  start: The mean start, as a share of the way from the first response's bound to the second's
  start[[]*: The mean start in that condition, as a share of the way between the bounds
  second_stage*: The time for which evidence accumulates after the choice, in seconds
  v_ratio*: The drift after the choice over that before it
  evidence_weight*: The weight of the evidence in confidence; visibility has the rest
  visibility_noise*: The variance that noise adds to visibility in a second
  visibility_variance*: The variance of visibility's drift from trial to trial
  time_exponent*: The power of the time taken by which confidence is divided
  time_weight*: The weight of speed alone in a race's confidence
  interaction_share*: The share of the remaining weight that goes to the loser's distance times speed
  log_distance*: The mean logarithm of the distance that this accumulator has to go
  log_time_sd*: The standard deviation of the logarithm of its finishing time
  correlation*: The correlation of the logarithms of the two finishing times
  delay_range*: The range of the time that is not spent on evidence, in seconds
  delay*: The shortest time that is not spent on evidence, in seconds
  threshold*: The confidence above which the next rating is given, after the first (minus) or second (plus) response; for DDConf, a decision time

of_exclusions:
  rule: The exclusion rule, or the reason why a row is not a trial
  reason: The lab's reason for excluding a participant by name
  trials_removed: The trials that the rule removed

# `code` computes the table, where a rule that all studies share makes it. `analysis` is the section
# of a lab's report that it belongs to. `first` columns lead, and are the only ones on paper
# or, with `cards`, on a phone.
tables:
  claims:
    caption: What the paper printed, beside what was recomputed.
  exclusions:
    title: Exclusions by participant
    caption: The trials that each rule removed from each participant.
    code: conflab.trials.exclusions:clean
    also: [of_exclusions]
  exclusion_summary:
    title: Exclusions
    caption: What each exclusion rule removed, in the order applied.
    code: conflab.trials.exclusions:clean
    analysis: descriptives
    show: true
    also: [of_exclusions]
    columns:
      limit: The rule's limit. Times are in seconds
      participants_removed: The participants whom it removed altogether
      trials_left: The trials left after it
      participants_left: The participants left after it
  anova:
    title: Analyses of variance
    caption: ANOVAs on each participant's cell means. Judge each effect by its corrected p.
    code: conflab.stats.anova:repeated_measures_anova
    analysis: anova
    show: true
    first: &judged
      [experiment, analysis, measure, effect, at, n, p_holm, p_corrected, F_corrected, df1_corrected,
       df2_corrected, eta_p2, correction]
    columns:
      mauchly_w: Mauchly's statistic of sphericity
      p_mauchly: Its p-value; a small one speaks against sphericity
      ms_error: The mean square of the effect's error
  tukey:
    title: Tukey's tests
    caption: Each pair of means, with its error term and the correction for the other pairs.
    code: conflab.stats.tukey:tukey_hsd
    analysis: anova
    columns: &pairs
      level_a: One level of the pair
      level_b: The other level
      difference: The mean at level b less that at level a
      means: The number of means in the family
      error: Whether the error term is the pair's own or is pooled
      ms_error: The mean square of that error
      q: The studentized range
      p_tukey: p from the studentized range
      correction: The correction that gave p
      p: p after that correction. Judge the pair by this
  fits:
    title: Each participant's estimates
    caption: >-
      Each model's estimates and likelihood for each participant. The model with a participant's
      lowest AIC is marked.
    code: conflab.fitting.participants:fit
    analysis: models
    also: [of_fits]
  comparison:
    title: Model comparison
    caption: >-
      Each model's criterion, summed over participants; lower is better. The lowest is marked, and
      so is any model that ties with it: one whose 95% interval of the gap includes zero, or that
      fits everyone alike. The best of several models may still fit poorly.
    code: conflab.fitting.comparison:compare_models
    analysis: models
    show: true
    cards: true
    first:
      [experiment, variant, criterion, model, above_best, above_best_low, above_best_high, winners, n]
    headings:
      above_best: gap to best
      above_best_low: gap, 95% CI from
      above_best_high: gap, 95% CI to
      winners: people fitted best
      difference: gap to reference
    columns:
      criterion: The Akaike (AIC) or Bayesian (BIC) information criterion, or held-out deviance
      above_best: The summed criterion less that of the best model
      above_best_low: The lower limit of that gap's 95% interval across participants
      above_best_high: Its upper limit
      winners: The participants whom the model fits best. A tie is shared
      reference: The model with which the next columns compare this one
      log_likelihood: The summed log-likelihood
      total: The summed criterion
      difference: The summed criterion less that of the reference
      ci_low: The lower limit of that gap's 95% interval across participants
      ci_high: Its upper limit
      mean_difference: That gap for the average participant
      sem_difference: Its standard error
      frequency: The model's estimated share of the population, by Bayesian model selection
      exceedance: The probability that it is the most frequent model
      protected_exceedance: The same, allowing that all models may be equally frequent
      same_as: The models that fit everyone as this one does, and share its results
  recovery_fits:
    title: Fits to simulated participants
    caption: Every model's fit to each simulated data set.
    code: conflab.fitting.recovery:refit
    also: [of_fits]
  likelihood_curves:
    title: Each participant's likelihood curves
    caption: >-
      Each participant's log-likelihood on a grid of the parameters that are estimated for the group.
    code: conflab.fitting.curves:curve
    analysis: group_parameters
    also: [of_fits]
    columns:
      log_likelihood: The log-likelihood here, at the best values of the model's other parameters
  curve_scales:
    title: The scales of the group's parameters
    caption: The ranges from which the group's model takes its priors and its bounds.
    code: conflab.fitting.curves:scales_table
    analysis: group_parameters
    columns:
      parameter: The parameter
      scale: &scale Whether the group's model is of the values, their logarithms or their square roots
      label: The model's name, as its authors spell it
      usual_from: Where estimates usually begin
      usual_to: Where they usually end
      lowest: The lowest value of a curve
      highest: The highest value of a curve
  group_parameters:
    title: The group's model parameters
    caption: >-
      The group's mean and SD of each parameter, from everyone's likelihood curves, with 95% credible
      intervals. A parameter means little if its model fits poorly.
    analysis: group_parameters
    show: true
    first: [experiment, variant, model, parameter, term, estimate, ci_low, ci_high, scale, n]
    columns:
      parameter: The parameter
      term: >-
        The mean or the SD across people, one group's mean, a difference between groups, or the slope
        per SD of a covariate
      estimate: The posterior mean, on the row's scale
      sd: The posterior standard deviation
      ci_low: The lower limit of the 95% credible interval
      ci_high: The upper limit of the 95% credible interval
      scale: *scale
      in_units: A mean in the parameter's own units, where it is the group's median
      in_units_from: The lower limit of its interval
      in_units_to: The upper limit of its interval
      kind: The kind of term
      effective_points: How many points the integration is worth; under 200, the limits are rough
  parameter_recovery:
    title: Parameter recovery
    caption: Estimates against the true values of simulated participants.
    code: conflab.fitting.recovery:parameter_recovery
    analysis: models
    columns:
      parameter: The parameter
      scale: Whether r, bias and RMSE are of the values or of their logarithms
      n: The number of simulated data sets
      r: Pearson's correlation of estimates with true values
      rank_r: Spearman's correlation
      r_linear: Pearson's correlation of the values themselves
      bias: The mean of estimate less true value
      rmse: The root mean square of that error
  model_recovery:
    title: Model recovery
    caption: The share of simulated data sets that each model wins by AIC.
    code: conflab.fitting.recovery:model_recovery
    analysis: models
    columns:
      model: The model that was fitted
      n: The number of simulated data sets
      share: The share of them that the fitted model wins
      ci_low: The lower limit of that share's 95% interval, by Clopper and Pearson's method
      ci_high: Its upper limit
      mean_aic_difference: Its mean AIC less that of the generating model
  models:
    title: The models
    analysis: models
    show: true
    columns:
      label: Its name in figures and sentences
      assumes: What it assumes
      colour: Its colour in figures
      main_parameters: The parameters that the figure of recovery shows
      participants_fitted: The number of participants to whom it could be fitted
  fit_summaries:
    title: The data and the models' predictions
    columns:
      summary: The summary's name
      title: The title of its panel
      x_label: What x is
      y_label: What the mean is of
      source: Whether it is observed or predicted
      x: The place on the panel's horizontal axis

  # A lab's tables. Their captions are with their analyses.
  analyses:
    title: Analyses
    analysis: overview
    columns:
      analysis: The analysis, or the family of models
      status: Whether it was run
      needs: What it needs, if it was not
  own_code:
    title: The lab's own code
    columns:
      kind: Whether the file defines an analysis or a family of models
      name: Its name
      title: Its title
      file: The file's name
      sha256: The file's checksum
  accounting:
    title: Accounting
    columns:
      rows_read: The rows that were read
      analysed: The trials that were analysed
      lacking_*: The analysed trials that lack that measure
      aborted_file: Rows of runs that were aborted
      keep: Rows that the study file's 'keep' left out
      drop: Rows that the study file's 'drop' left out
      not_a_trial: Rows of instructions or pauses
      later_row: Rows that were joined to the trial before
      no_response: Rows with no response
      missing: Rows with no measure at all
      participants: Trials of participants who were excluded by name
      min_*rt: Trials excluded for too short a time
      max_*rt: Trials excluded for too long a time
      "*rt_sd": Trials excluded for a time far from the participant's mean
      min_accuracy: Trials of participants excluded for low accuracy
      above_chance: Trials of participants excluded as not above chance
      max_*_share: Trials of participants excluded for using one rating too often
  missing:
    title: Missing values
    columns:
      column: The column of the trials
      missing: The trials that lack its value
      participants_affected: The participants who have such trials
  participant_means:
    title: Each participant's means
    columns: {mean: "The participant's mean, or their median where the measure says so"}
  descriptives: {title: Means}
  simple_effects:
    first: *judged
    columns: {at: The level of the other factor at which the effect is tested}
  contrasts:
    title: Contrasts and t tests
    columns:
      contrast: The contrast's name, or the factor
      planned: Whether the study file planned it
      comparison: What is subtracted from what
      at: The levels of other factors to which it is limited
      test: The kind of t test
      estimate: The mean difference
      family: The number of tests over which p is adjusted
  calibration:
    title: Accuracy by confidence
    columns:
      curve: Accuracy at that confidence, or the share of correct trials or of errors that got it
      confidence: &rating The rating, or the middle of its tenth of a fine scale
  scale_use:
    title: Use of the scale
    columns: {confidence: *rating, mean: The mean share of trials with that rating}
  metacognition:
    title: Each participant's metacognition
    columns:
      scope: &scope Whether the row covers all trials, one cell, or one level of a factor
      accuracy: The share of correct choices
      confidence: Mean confidence
      strata: The number of sets of equally difficult trials that the measures combine
      hit_rate: The share of signal trials that were called the signal
      false_alarm_rate: The share of other trials that were called the signal
      d_prime: Sensitivity, or how well choices tell the two stimuli apart
      criterion: Bias of choice; a positive value favours the first stimulus
      meta_d: The sensitivity that the ratings imply, in units of d′
      m_ratio: Metacognitive efficiency, meta-d′ over d′; 1 means that ratings lose no information
      m_ratio_repadded: The M-ratio with its padding spread like the ratings, for comparing conditions
      zroc_slope: The first stimulus's standard deviation over the second's
      auroc2: The chance that a correct trial is rated above an equally difficult error
      overconfidence: Mean confidence as a probability, less accuracy
      brier: The mean squared error of confidence as a probability; lower is better
      calibration: The part of the Brier score that comes from miscalibration; lower is better
      resolution: How far accuracy differs between ratings; higher is better
      flag: Why values are empty
  metacognition_summary:
    title: Mean metacognition
    columns:
      scope: *scope
      measure: The measure, as explained in the table of each participant's metacognition
  metacognition_anova:
    title: ANOVA of metacognition
    first: *judged
    columns:
      measure: The measure, as explained in the table of each participant's metacognition
      levels_left_out: The levels at which too few participants have a value
  all_measures:
    title: Each participant's further measures
    columns:
      scope: *scope
      d_prime: Sensitivity, or how well choices tell the two stimuli apart
      criterion: Bias of choice; a positive value favours the first stimulus
      meta_d: The sensitivity that the ratings imply, in units of d′
      m_ratio: Meta-d′ over d′
      m_difference: Meta-d′ less d′
      auroc2: The chance that a correct trial is rated above an equally difficult error
      gamma: Goodman and Kruskal's correlation of ratings with accuracy
      phi: Pearson's correlation of ratings with accuracy
      delta_confidence: The mean rating of correct trials less that of errors
      meta_noise: The noise of the model logN; larger is worse
      meta_uncertainty: The noise of the model CAS with symmetric boundaries; larger is worse
      meta_i: What ratings tell about being right, in bits
      meta_i1r: Meta-I over that of an ideal observer with the same d′
      meta_i2r: Meta-I over the entropy of being right
      flag: Why values are empty
      "*_corrected": That measure less its bootstrap estimate of bias
      "*_fleming": That measure with the choice's own criterion, where the usual one scales it
      "*_ratio": That measure over its value under signal detection theory
      "*_difference": That measure less its value under signal detection theory
      statconfr_*: The variant of that measure in the R package statConfR
  reliability:
    title: Split-half reliability
    columns: &reliable
      measure: The measure, as explained in the table of each participant's further measures
      label: Its name in sentences
      median: Its median across participants
      r: Pearson's correlation between the two halves
      reliability: That correlation stepped up to all trials by the Spearman-Brown formula
      rank_reliability: The split-half reliability of the participants' ranks
      prefer: When to prefer the measure
  leading_measures: {title: Five measures and when to prefer each, columns: *reliable}
  model_overview:
    title: Which model fits
    headings: &overview_headings
      aic_above_best: AIC above best
      winners: people fitted best
      winners_by_bic: best by BIC
      poor: poor fits
    columns: &overview
      label: Its name in figures and sentences
      aic_above_best: The summed AIC less that of the best model
      winners: The participants whom the model fits best. A tie is shared
      winners_by_bic: The same by BIC
      poor: The participants whose counts it misses by more than chance
      tested: The participants whose fit could be tested
      misfit: The median distance from the data, over that expected of a true model
      same_as: The models that are the same in this design
      assumes: What it assumes
  adequacy:
    title: Each fit's adequacy
    columns: &adequacy
      statistic: The distance between the observed and the expected counts
      misfit: That distance over its mean in tables drawn from the fit; about 1 for a true model
      p: The share of those tables that are as far from the fit
      misplaced: The share of trials that would have to change cells for a perfect fit
      fit: Whether the fit is poor, adequate, or has too many parameters to be tested
  dynamic_overview: {title: Which dynamic model fits, headings: *overview_headings, columns: *overview}
  dynamic_adequacy: {title: Each dynamic fit's adequacy, columns: *adequacy}
  predicted_cells:
    title: Observed and expected trials
    columns:
      condition: The levels of the factors by which parameters vary
      level: The level of difficulty; 1 is the hardest
      stimulus: The stimulus, 0 or 1
      response: The response, 0 or 1
      correct: Whether they are the same
      rating: The rating, from 1
      observed: The participant's trials in this cell
      expected: The number that the fitted model expects
  signatures:
    title: The models' signatures
    columns:
      signature: >-
        The change in the rating of errors or correct choices with each easier level (slope), the
        rating of correct choices less that of errors (gap), that gap after the second response less
        after the first (asymmetry), or the share of errors with the top rating
      observed: Its mean in the data
      predicted: Its mean under the fitted model
  estimates:
    title: Estimates by condition and group
    columns: &parameter
      parameter: The parameter, as explained in the table of each participant's estimates
      estimate: The participant's estimate
      tested: The value that is tested, which for noise and accumulation is ln(1 + estimate)
  estimates_anova: {title: ANOVA of the models' parameters, columns: *parameter}
  estimates_tukey:
    title: Tukey's tests of the models' parameters
    columns: {<<: [*parameter, *pairs]}
  roc:
    title: The ROC
    columns:
      curve: 0 is over all trials, and the others are the levels of a factor
      level: That level
      point: The criterion, counted from the strictest
      choice: Whether this criterion is the one between the two choices
      false_alarm_rate: The mean false-alarm rate
      false_alarm_sem: Its standard error
      z_false_alarm: Its z score
      hit_rate: The mean hit rate
      hit_sem: Its standard error
      z_hit: Its z score
  confidence_by_difficulty:
    columns:
      outcome: Correct trials, errors, or all trials
      step: The step of difficulty; 1 is the easiest
      level: Its value or bin
      mean: The participant's mean confidence
  difficulty_slopes:
    title: Slopes of confidence over difficulty
    columns:
      outcome: Correct trials, errors, their difference, or all trials
      estimate: The mean change in confidence with each harder step
  dominance:
    title: The dominance tests
    columns:
      test: The ordering that an optimal observer's ratings must satisfy
      statistic: The size of its violation
      p: The permutation p-value; a small one speaks against optimality
  rating_curves:
    title: Curves of the dominance tests
    columns:
      curve: >-
        The chance of stimulus B at that rating (certainty); B's share of ratings over A's, above
        it (hazard) or up to it (convexity); or one stimulus's cumulative share
      rating: Choice and confidence as one rating, from surest A to surest B
      value: The curve's value
  context:
    title: The context test
    columns:
      level: Whether the row is of the group or of one participant
      stimulus: The stimulus whose ratings are compared
      weaker: The block with the weaker B
      stronger: The block with the stronger B
      verdict: Whether the two distributions cross, are ordered, or the test is inconclusive
      power: The chance that a matched optimal observer shows a crossing
      statistic: The evidence for a crossing
      p: Its p-value
      p_optimal: The chance that the optimal observer gives a statistic this low
      largest_gap: The largest difference between the two cumulative distributions
      smallest_gap: The smallest
  patterns:
    title: The 13 patterns
    columns:
      pattern: The pattern's number
      description: The pattern in words
      statistic: What is estimated
      estimate: The mean correlation or difference; a positive one agrees with the pattern
      holds: Whether the estimate is positive with p < .05
      verdict: Whether it holds, is reversed, is inconclusive or cannot be tested

# The headings of a lab's sections, where an analysis's title would not do.
sections:
  descriptives: The sample and its means
  anova: Effects of the factors
  metacognition: Metacognition
  meta_d: Meta-d′ and the ROC
  measures: Further measures and their reliability
  models: Notes on the models
  overview: Analyses that were not run

# The figures of a lab's analyses.
figures:
  means: Means in each condition
  confidence: Confidence and accuracy
  scale_use: Use of the scale
  metacognition: Sensitivity and metacognition
  meta_d: Meta-d′ against d′
  roc: The ROC
  confidence_by_difficulty: Confidence against difficulty
  rating_distributions: Ratings beside the best models
  estimates: The best model's parameters
  dominance: The dominance tests
  patterns: The 13 patterns

# What each rule does, for a trace.
steps:
  fetch: Fetch a public file
  simulate_file: Simulate a raw file
  read: Read the trials
  clean: Apply the exclusions
  analyse: Average the cells, and run the ANOVAs and Tukey's tests
  tabulate_shared: Tabulate what the models share
  tabulate: Tabulate the models for these trials
  fit: Fit the models to each participant
  compare: Compare the models
  curves: Find each participant's likelihood curves
  recover: Fit simulated participants
  table: Compute a table
  stack: Join the experiments' tables
  figure: Draw a figure
  apa: Write the tests in APA style
  draft: Write the draft of methods and results
