# The study's own tables and figures. docs/study-folder.md explains the keys.

title: Irrelevant alternatives and confidence (Comay et al., 2023)
citation: >-
  Comay, Della Bella, Lamberti, Sigman, Solovey & Barttfeld (2023). The presence of irrelevant
  alternatives paradoxically increases confidence in perceptual decisions. Cognition.
order: 1
question: >-
  Does adding an obviously wrong option make people more confident in their choice, which model of
  confidence explains it, and how much weight does that option get?
source: paper
rests_on: The paper's own data, from five experiments, and its released code
lead_figure: fig03
background: >-
  People chose the largest of several shapes (experiments 1, 2 and 4) or the cloud of dots to which
  a target belonged (3 and 5), and then rated their confidence from 0 to 1. A dud is an irrelevant
  third alternative: an option so plainly wrong that almost nobody picks it. If confidence is the
  probability of being correct, a dud should not raise it. The dud effect, or gain, is confidence
  with duds less confidence without. The models differ in the rule that turns the options'
  probabilities into confidence. Max takes the chosen option's probability, Difference its lead over
  the runner-up, Average residual its mean lead over all the others, and Contrast the sum of those
  leads. We add Entropy (how concentrated the probabilities are), Ratio (of the two largest) and
  Weighted residual (between Max and Average residual, by a fitted weight).
methods:
  - >-
    The trials are the authors' public files, which are already filtered. We apply the paper's
    exclusions again, and run its repeated-measures ANOVAs on each participant's cell means. The
    paper applies no correction for sphericity and tests Tukey's pairs against a pooled error, so
    its claims are judged that way. Our own tables also give the Greenhouse-Geisser correction and
    each pair's own error.
  - >-
    A printed number matches if rounding or truncating ours gives its digits, and an ANOVA only if
    F, both degrees of freedom, p and partial eta squared (η²p) all do. The paper's fits come from a
    random search, so a summed log-likelihood matches within 1%, a recovery correlation within 0.1,
    and a ranking if its first and last models agree.
  - >-
    The paper fits four rules to experiment 1 in two stages: two noises to the choices, and then a
    line from the model's confidence to ten cell means, rounded to 0.1. We fit them in three ways.
    The first follows the released code, which scores only the first of 1,000 simulated means, lets
    the observer overestimate its noise, and gives every dud one area. The second changes only the
    scoring, to use all the simulated means. The third follows the paper's text in all three
    respects.
  - >-
    We also fit seven rules to the choice and confidence of every trial, by maximum likelihood for
    each participant. Models are compared by the Akaike information criterion (AIC), summed over
    participants; lower is better. A model ties with the best if the 95% interval of their
    difference includes zero, or if the data or the design make them nearly one model. Many
    estimates lie at a bound, so compare likelihoods and read single estimates with care.
  - >-
    The weight on the duds is 0 if confidence follows Max, and 1 if it follows Average residual. One
    person's trials say little about it, so we keep each person's whole likelihood curve for the
    weight, maximised over their other parameters, and fit a normal distribution of weights to the
    curves. Curves run from −3 to 4, so that errors can cancel at 0 and at 1. Intervals are 95%
    credible intervals under weak priors.
  - >-
    The exclusions were not preregistered. We therefore repeat the headline tests with the
    sphericity correction, in a mixed model of single trials, without each participant in turn, and
    under stricter exclusion limits. A conclusion changes when p crosses .05. Null results get
    equivalence tests, whose bounds were chosen with the results known, and Bayes factors.
labels:
  variant:
    as_run: The released code
    as_run_rescored: The released code, scoring repaired
    as_described: The paper's text
    trial_level: Single trials, noise known
    trial_level_wide: Single trials, noise overestimated

tables:
  sample:
    title: The samples
    each: experiment
    make: tables.descriptives:sample
    raw_files: true
    from: {trials: "experiments/{experiment}/trials"}
    caption: Group figures for the people analysed in each experiment.
    columns:
      quantity: What is counted; shares are percentages
      value: Its value
  dud_effect:
    title: Each participant's dud effect
    each: experiment
    make: tables.descriptives:dud_effect
    from: {trials: "experiments/{experiment}/trials"}
    caption: Mean confidence with duds less that without, for each participant.
    columns:
      trials: All trials, or those at the three hardest levels
      alternatives: Options shown, duds included
      gain: Confidence less that with two options, on a scale from 0 to 1
  table01:
    title: Trials in each cell of experiment 1
    make: tables.descriptives:trial_counts
    from: {trials: experiments/1/trials}
    settings: {design: experiments.1.design}
    caption: The paper's Table 1, as designed and as found in the data.
    columns:
      dud_size: The dud's area over the second largest; 0 is no dud
      difficulty: The second largest area over the largest
      most_in_data: The most trials that any participant has
      designed: Trials by design
  predictions:
    title: Data and the models' predictions
    each: variant
    variants: [as_run, as_described, trial_level, trial_level_wide]
    make: tables.predictions:predictions
    models: true
    from: &trials_and_fits
      trials: "experiments/{experiment}/trials"
      fits: "experiments/{experiment}/{variant}/fits"
    caption: Summaries of the data, and of each fitted model on the same trials.
    columns:
      model: The rule, or the data
      measure: >-
        Accuracy, confidence, the gain from duds, or the share of trials in a bin of confidence
      alternatives: Options shown; duds means more than two
      x: The difficulty, or the bin of confidence
      mean: Mean across participants
      sem: Its standard error
      n: Participants
  related_rules:
    title: Rules that a design cannot tell apart
    each: variant
    variants: [trial_level, trial_level_wide]
    make: tables.related_rules:relations
    seeded: true
    from: *trials_and_fits
    settings: {options: "fits.{variant}.options"}
    show: true
    caption: Rules that a design cannot tell apart, or of which one contains the other.
    columns:
      model: One rule
      relation: How it stands to the other
      other: The other rule
      unexplained_variance: The share of one rule's variance that the other does not explain
  weight_by_task:
    title: The weight on the duds, with shapes and with clouds
    make: tables.dud_weight:weight_by_task
    from: {curves: likelihood_curves, scales: curve_scales}
    settings: {experiments: experiments}
    show: true
    caption: >-
      The group's weight on the duds over all experiments with each kind of stimulus, and the
      difference. 0 is the rule Max, and 1 is Average residual.
    columns:
      model: The rule
      parameter: Its parameter
      term: One task's mean, or the difference of the two
      <<: &posterior
        estimate: The posterior mean
        ci_low: Lower limit of the 95% credible interval
        ci_high: Upper limit of the 95% credible interval
      sd: The posterior standard deviation
      kind: The kind of term
      n: Participants in both tasks together
  recovery_by_task:
    title: Recovery of the rules, with shapes and with clouds
    make: tables.recovery_by_task:recovery_by_task
    simulated: true
    from: {refits: recovery_fits}
    settings: {experiments: experiments}
    caption: >-
      The share of simulated data sets that each rule wins by AIC, pooled over the experiments with
      each kind of stimulus. One experiment alone has too few to say much.
    columns:
      task: The kind of stimulus
      pooled: The experiments whose data sets are pooled
      generating_model: The rule that made the data
      model: The rule that was fitted
      n: Simulated data sets
      share: The share of them that the fitted rule wins
      ci_low: Lower limit of that share's 95% interval
      ci_high: Upper limit of that share's 95% interval
      mean_aic_difference: Its mean AIC less that of the generating rule
  weight_recovery:
    title: Recovery of the group's weight on the duds
    each: variant
    variants: [trial_level]
    make: tables.weight_recovery:weight_recovery
    models: true
    seeded: true
    simulated: true
    from: *trials_and_fits
    settings: {design: weight_recovery, search: "fits.{variant}.search"}
    caption: >-
      Everyone simulated on their own trials with one weight and their other estimates, then fitted
      and analysed as the data were.
    columns:
      true_weight: The weight that everyone was given
      replicate: The number of the simulated experiment
      n: Participants
      <<: *posterior
      covers: Whether the interval includes the true weight
      excludes_others: Whether it excludes every other simulated weight
  extrapolations:
    title: Predictions for displays that were not shown
    each: variant
    variants: [as_run, as_described]
    make: tables.extrapolations:extrapolations
    from: {fits: "experiments/{experiment}/{variant}/fits"}
    settings: {options: "fits.{variant}.options", design: "experiments.{experiment}.design"}
    caption: Each model at the median fitted noises, as the third shape grows and as duds are added.
    columns:
      model: The rule
      series: A growing third shape, or added duds
      alternatives: Options shown
      difficulty: The second largest area over the largest
      dud_area: The dud's area over the largest
      accuracy: Predicted share correct
      raw_confidence: The rule's value, before the line to reported confidence
      sensory_noise: Median fitted sensory noise
      precision: Median fitted precision of inference
  pooled_tukey:
    title: Tukey's tests as the paper ran them
    each: experiment
    make: tables.pooled_tukey:pooled_tukey
    from: {cells: "experiments/{experiment}/cell_means", own: "experiments/{experiment}/tukey"}
    settings: {analyses: analyses}
    caption: >-
      Tukey's pairs against the effect's pooled error, as the paper tests them, beside the p with
      each pair's own error. Only the claims use the pooled test.
    columns:
      analysis: The set of trials and factors analysed
      measure: What was measured
      effect: The factor whose levels are compared
      level_a: One level of the pair
      level_b: The other level
      n: Participants
      means: Means in the family
      ms_error: Pooled mean square error
      df: Its degrees of freedom
      q: The studentized range
      p_pooled: p with the pooled error
      p_own: p with the pair's own error
      verdict_changes: Whether the two lie on opposite sides of .05
  claims:
    title: The paper's printed results, checked
    make: tables.claims:claims
    from:
      printed: resources/printed/comay2023.tsv
      anovas: anova
      tukeys: pooled_tukey
      samples: sample
      dud_effect: dud_effect
      fits: [experiments/1/as_run/fits, experiments/1/as_described/fits]
      recoveries:
        - experiments/1/as_run/parameter_recovery
        - experiments/1/as_described/parameter_recovery
  findings:
    title: The findings, in sentences
    make: tables.findings:findings
    from:
      curve: specification_curve
      headline: robustness
      claims: claims
      fits: experiments/1/as_run/fits
      comparison: comparison
      predictions: predictions
      relations: related_rules
      group: group_parameters
      tasks: weight_by_task
      recovery: weight_recovery
    settings: {experiments: experiments}
  mixed_models:
    title: Mixed models of confidence
    make: tables.robustness.mixed:mixed_models
    from: {trials: experiments/*/trials}
    caption: >-
      F tests in a trial-level mixed model of confidence with correlated random slopes. The degrees
      of freedom allow for unequal variances and trial counts.
    columns:
      measure: What was measured
      effect: The effect tested
      note: Why there is no test, if there is none
      n: Participants
      df1: Degrees of freedom of the effect
      df2: Degrees of freedom of the error
      F: The F statistic
      p: Its p-value
  robustness:
    title: The headline tests under each robustness check
    make: tables.robustness.headline:headline_tests
    from: {trials: experiments/*/trials, mixed: mixed_models, curve: specification_curve}
    show: true
    caption: >-
      The p of each headline test as in the paper, with the Greenhouse-Geisser correction and in a
      mixed model. Then the range of the corrected p, and how often the verdict changes, without
      each participant in turn and under each set of exclusion limits.
    columns:
      effect: The dud effect, or its interaction with difficulty
      n: Participants
      p_anova: p as in the paper
      p_gg: p with the Greenhouse-Geisser correction
      p_mixed: p in the mixed model
      one_out_p_min: Smallest corrected p with one participant left out
      one_out_p_max: Largest corrected p with one participant left out
      one_out_changes: Tests whose verdict changes with one participant left out
      one_out_tests: Tests run with one participant left out
      limits_p_min: Smallest corrected p over the sets of exclusion limits
      limits_p_max: Largest corrected p over the sets of exclusion limits
      limits_changes: Tests whose verdict changes over the sets of exclusion limits
      limits_tests: Tests run over the sets of exclusion limits
  gain_tests:
    title: Null results, and shapes against clouds
    make: tables.robustness.evidence:gain_tests
    from: {gains: dud_effect}
    settings:
      null_results: robustness.null_results
      bounds: robustness.equivalence_bounds
      task_contrasts: robustness.task_contrasts
    show: true
    caption: >-
      The gain in confidence from one dud: intervals, equivalence tests and Bayes factors for the
      null results, and the two tasks against each other. A BF10 below 1 favours no difference.
    columns:
      test: What is tested
      bound: The largest gain that counts as none
      n: Participants
      estimate: The mean gain, or the difference of two
      ci_low: Lower limit of the 95% interval
      ci_high: Upper limit of the 95% interval
      t: The t statistic
      df: Its degrees of freedom
      p: Its p-value
      bf10: The Bayes factor for an effect against none
  specification_curve:
    title: The dud effect under stricter exclusions
    make: tables.robustness.curve:specification_curve
    from: {trials: experiments/*/trials}
    settings: {experiments: experiments, grid: robustness.grid}
    caption: The dud effect under each set of exclusion limits.
    columns:
      specification: The set of limits
      min_rt: Shortest time kept, in seconds
      max_rt: Longest time kept, in seconds
      min_accuracy: Lowest accuracy of a participant kept
      max_ceiling_share: Largest share of a participant's ratings at the top of the scale
      measure: What was measured
      effect: The effect tested
      epsilon: The Greenhouse-Geisser factor on the degrees of freedom
      baseline: Whether these are the paper's limits
      n: Participants
      df1: Degrees of freedom of the effect
      df2: Degrees of freedom of the error
      F: The F statistic
      p: p of the dud effect
      p_gg: The same with the Greenhouse-Geisser correction
      interaction_p_gg: Corrected p of its interaction with difficulty
      gain: Mean confidence with duds less that without
      ci_low: Lower limit of the 95% interval
      ci_high: Upper limit of the 95% interval
  robustness_findings:
    title: The robustness checks, in sentences
    make: tables.robustness.findings:robustness_findings
    from: {headline: robustness, gain_tests: gain_tests}
    caption: What the robustness checks show, in sentences.

figures:
  fig01:
    title: The task with shapes
    make: figures.tasks:size_task
    settings: {design: experiments.1.design}
    caption: >-
      The size task of experiment 1, without (a) and with (b) a dud, then the choice (c) and the
      rating (d). Areas are to scale for a trial of middling difficulty and dud size.
  fig02:
    title: Times and accuracy with one dud
    make: figures.behaviour:times_and_accuracy
    from: {cells: experiments/1/cell_means}
    with: {task: size}
    caption: >-
      Experiment 1. Decision time (a), confidence time (b) and accuracy (c) at each difficulty, with
      and without a dud. Means and standard errors across participants.
  fig03:
    title: Confidence with and without a dud
    make: figures.behaviour:confidence_with_one_dud
    from: {cells: experiments/1/cell_means, dud_effect: experiments/1/dud_effect}
    caption: >-
      Experiment 1. Confidence by difficulty (a) and by the dud's size (b), as means and standard
      errors across participants, and each participant's gain from the dud (c).
  fig04:
    title: The dud effect on correct trials and errors, with shapes
    make: figures.behaviour:gain_by_correctness
    from: {cells: experiments/1/cell_means}
    with: {task: size}
    caption: >-
      Experiment 1. The gain in confidence from the dud on all trials (a), correct ones (b) and
      errors (c). Means and standard errors across the participants who have such trials both with
      and without a dud; few have errors at the easy levels.
  fig05:
    title: The paper's models, fitted as in the released code
    make: figures.paper_models:models_and_fits
    from:
      predictions: experiments/1/as_run/predictions
      fits: experiments/1/as_run/fits
      beyond: experiments/1/as_run/extrapolations
    settings: {design: experiments.1.design, options: fits.as_run.options}
    caption: >-
      The four models, fitted as in the authors' released code. (a) Each rule on one display, at the
      median fitted noise. (b) Fits to experiment 1, as means and standard errors across
      participants; brown is where the two bands coincide. (c) Summed log-likelihoods, in brackets
      and less the best. (d) Average residual's prediction for more duds, at the median fitted
      noises.
  fig06:
    title: The task with up to three duds
    make: figures.tasks:size_task
    settings: {design: experiments.2.design}
    caption: >-
      The size task of experiment 2, with up to three duds of one size (a to d), then the choice (e)
      and the rating (f). Areas are to scale.
  fig07:
    title: Times and accuracy with up to three duds
    make: figures.behaviour:times_and_accuracy
    from: {cells: experiments/2/cell_means}
    with: {task: size}
    caption: >-
      Experiment 2. Decision time (a), confidence time (b) and accuracy (c) with up to three duds.
      Means and standard errors across participants.
  fig08:
    title: Confidence with up to three duds
    make: figures.behaviour:confidence_with_more_duds
    from: {cells: experiments/2/cell_means, dud_effect: experiments/2/dud_effect}
    caption: >-
      Experiment 2. Confidence by difficulty (a), and its gain over two alternatives at area ratios
      of 0.9 and above, for the group (b) and each participant (c). Bars are standard errors.
  fig09:
    title: The task with clouds of dots
    make: figures.tasks:cloud_task
    settings: {design: experiments.3.design}
    seeded: true
    caption: >-
      The cloud task of experiments 3 and 5, to scale: a display with the target as a ring (a), its
      layout before each trial's random rotation (b), and the rating (c). Colours are not those on
      screen.
  fig10:
    title: Times and accuracy with clouds
    make: figures.behaviour:times_and_accuracy
    from: {cells: experiments/3/cell_means}
    with: {task: clouds}
    caption: >-
      Experiment 3. Decision time (a), confidence time (b) and accuracy (c) with two and three
      clouds. Means and standard errors across participants.
  fig11:
    title: Confidence with two and three clouds
    make: figures.behaviour:confidence_with_clouds
    from: {cells: experiments/3/cell_means, dud_effect: experiments/3/dud_effect}
    caption: >-
      Experiment 3. Confidence by difficulty, as means and standard errors across participants (a),
      and each participant's gain from the third cloud (b).
  fig12:
    title: The dud effect on correct trials and errors, with clouds
    make: figures.behaviour:gain_by_correctness
    from: {cells: experiments/3/cell_means}
    with: {task: clouds}
    caption: >-
      Experiment 3. The gain in confidence from the third cloud on all trials (a), correct ones (b)
      and errors (c). Means and standard errors across the participants who have such trials.
  fig13:
    title: Confidence with the viewing times swapped
    make: figures.behaviour:viewing_time_swapped
    from: {size: experiments/4/cell_means, clouds: experiments/5/cell_means}
    caption: >-
      Confidence with the viewing times swapped: shapes shown until the response (a) and clouds
      shown for one second (b). Means and standard errors across participants.
  table01:
    title: The design of experiment 1
    make: figures.tasks:design_table
    from: {counts: table01}
    caption: The design of experiment 1, as trials for each participant in each cell.
  models_as_described:
    title: The paper's models, fitted as its text describes
    make: figures.paper_models:models_and_fits
    from:
      predictions: experiments/1/as_described/predictions
      fits: experiments/1/as_described/fits
      beyond: experiments/1/as_described/extrapolations
    settings: {design: experiments.1.design, options: fits.as_described.options}
    caption: >-
      The four models, fitted as the paper's text describes, with every simulated mean scored. (a)
      Each rule on one display, at the median fitted noise. (b) Fits to experiment 1, as means and
      standard errors across participants; brown is where the two bands coincide. (c) Summed
      log-likelihoods, in brackets and less the best. (d) Average residual's prediction for more
      duds, at the median fitted noises.
  growing_third_shape:
    title: Predicted confidence as the third shape grows
    make: figures.paper_models:growing_third_shape
    from: {beyond: experiments/1/as_run/extrapolations}
    caption: >-
      Each rule's confidence, before it is scaled to ratings, at the hardest difficulty as the third
      shape grows from a dud to a rival. Noises are the medians of the fits that follow the released
      code.
  added_duds:
    title: Predicted confidence as duds are added
    make: figures.paper_models:added_duds
    from: {beyond: experiments/1/as_run/extrapolations}
    caption: >-
      Each rule's confidence, before it is scaled to ratings, at the hardest difficulty as duds are
      added. Noises are the medians of the fits that follow the released code.
  two_stage_recovery:
    title: Recovery of parameters by the paper's procedure
    make: figures.paper_models:two_stage_recovery
    from: {refits: [experiments/1/as_run/recovery_fits, experiments/1/as_described/recovery_fits]}
    caption: >-
      The paper's parameter recovery: each participant simulated under Average residual at their
      estimates, and fitted again by the two-stage procedure. Noise and precision are on
      logarithmic axes.
  "experiment{experiment}_trial_level": &single_trials
    title: Experiment {experiment}, fitted trial by trial
    each: variant
    variants: [trial_level]
    make: figures.trial_level:predictions_and_comparison
    from:
      predictions: "experiments/{experiment}/{variant}/predictions"
      comparison: "experiments/{experiment}/{variant}/comparison"
      relations: "experiments/{experiment}/{variant}/related_rules"
    settings: {task: "experiments.{experiment}.design.task"}
    caption: >-
      Experiment {experiment}, for an observer who knows its own noise. Data against each rule's
      predictions for accuracy (a), mean confidence (b, c), the dud effect (d) and the distribution
      of confidence (e, f), whose outermost points are reports at the very ends of the scale. Below,
      each rule's summed AIC less the best one's, with 95% intervals (g), how many people it fits
      best (h), and the probability that it is the commonest rule (i).
  "experiment{experiment}_trial_level_wide":
    title: Experiment {experiment}, fitted with overestimated noise
    <<: *single_trials
    variants: [trial_level_wide]
    caption: >-
      Experiment {experiment}, for an observer who overestimates its noise, as in the released code.
      Data against each rule's predictions for accuracy (a), mean confidence (b, c), the dud effect
      (d) and the distribution of confidence (e, f), whose outermost points are reports at the very
      ends of the scale. Below, each rule's summed AIC less the best one's, with 95% intervals (g),
      how many people it fits best (h), and the probability that it is the commonest rule (i).
  "experiment{experiment}_recovery":
    title: Recovery of parameters and rules in experiment {experiment}
    each: variant
    variants: [trial_level]
    make: figures.trial_level:recovery
    from:
      refits: "experiments/{experiment}/{variant}/recovery_fits"
      confusion: recovery_by_task
    settings: {task: "experiments.{experiment}.design.task"}
    caption: >-
      Simulated participants of experiment {experiment}, fitted trial by trial. Estimates against
      the values that generated them, and how often each rule wins on data from each rule, with 95%
      intervals (last panel). That panel pools all experiments with this kind of stimulus. Tied
      rules share a win. Noises, precision and lapse rate are on logarithmic axes.
  dud_weight:
    title: How much weight people give to a dud
    make: figures.dud_weight:dud_weight
    from: {group: group_parameters, tasks: weight_by_task}
    settings: {experiments: experiments}
    caption: >-
      The group's mean weight on the duds in each experiment and over each kind of stimulus, with 95%
      credible intervals. At 0 confidence follows Max and ignores a dud; at 1 it follows Average
      residual. Open points are for an observer who overestimates its noise, as in the released code.
  dud_weight_recovery:
    title: Recovery of the group's weight on the duds
    make: figures.dud_weight:recovery
    from: {recovery: weight_recovery}
    caption: >-
      Each experiment's participants, simulated on their own trials with one weight for everyone
      (the lines). Points are the group's estimates, with 95% credible intervals.
  specification_curve:
    title: The dud effect under stricter exclusions
    make: figures.robustness:specification_curve
    from: {curve: specification_curve}
    caption: >-
      The gain in confidence from duds under each set of exclusion limits (top), and the limits in
      each set (bottom). Black marks where the ANOVA's effect of the number of alternatives has
      p < .05 after the Greenhouse-Geisser correction. Looser limits than the authors' cannot be
      tested, since the public files lack the excluded trials.
