# The study's own tables and figures. docs/study-folder.md explains the keys.

title: "Comay et al. (2023): irrelevant alternatives raise confidence"

tables:
  sample:
    each: experiment
    make: tables.descriptives:sample
    raw_files: true
    from: {trials: "experiments/{experiment}/trials"}
  dud_effect:
    each: experiment
    make: tables.descriptives:dud_effect
    from: {trials: "experiments/{experiment}/trials"}
  table01:
    make: tables.descriptives:trial_counts
    from: {trials: experiments/1/trials}
    settings: {design: experiments.1.design}
  predictions:
    each: variant
    variants: [as_run, as_described, trial_level, trial_level_wide]
    make: tables.predictions:predictions
    models: true
    from: &trials_and_fits
      trials: "experiments/{experiment}/trials"
      fits: "experiments/{experiment}/{variant}/fits"
  related_rules:
    each: variant
    variants: &trial_level [trial_level, trial_level_wide]
    make: tables.related_rules:relations
    seeded: true
    from: *trials_and_fits
    settings: {options: "fits.{variant}.options"}
    show: true
    caption: Rules that a design cannot tell apart, or of which one contains the other.
  extrapolations:
    each: variant
    variants: [as_run, as_described]
    make: tables.extrapolations:extrapolations
    from: {fits: "experiments/{experiment}/{variant}/fits"}
    settings: {options: "fits.{variant}.options", design: "experiments.{experiment}.design"}
  pooled_tukey:
    each: experiment
    make: tables.pooled_tukey:pooled_tukey
    from: {cells: "experiments/{experiment}/cell_means", own: "experiments/{experiment}/tukey"}
    settings: {analyses: analyses}
    caption: >-
      Tukey's pairs against the effect's pooled error, as the paper tests them, beside the p with
      each pair's own error. Only the claims use the pooled test.
  claims:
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
  mixed_models:
    make: tables.robustness.mixed:mixed_models
    from: {trials: experiments/*/trials}
    caption: >-
      F tests in a trial-level mixed model of confidence with correlated random slopes. The degrees
      of freedom allow for unequal variances and trial counts.
  robustness:
    make: tables.robustness.headline:headline_tests
    from: {trials: experiments/*/trials, mixed: mixed_models, curve: specification_curve}
    show: true
    caption: >-
      The p of each headline test as in the paper, with the Greenhouse-Geisser correction and in a
      mixed model. Then the range of the corrected p, and how often the verdict changes, without
      each participant in turn and under each set of exclusion limits.
  gain_tests:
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
  specification_curve:
    make: tables.robustness.curve:specification_curve
    from: {trials: experiments/*/trials}
    settings: {experiments: experiments, grid: robustness.grid}
    caption: The dud effect under each set of exclusion limits.
  robustness_findings:
    make: tables.robustness.findings:robustness_findings
    from: {headline: robustness, gain_tests: gain_tests}
    caption: What the robustness checks show, in sentences.

figures:
  fig01:
    make: figures.tasks:size_task
    settings: {design: experiments.1.design}
    caption: >-
      The size task of experiment 1, without (a) and with (b) a dud, then the choice (c) and the
      rating (d). Areas are to scale for a trial of middling difficulty and dud size.
  fig02:
    make: figures.behaviour:times_and_accuracy
    from: {cells: experiments/1/cell_means}
    with: {task: size}
    caption: >-
      Experiment 1. Decision time (a), confidence time (b) and accuracy (c) at each difficulty,
      with and without a dud. Means and standard errors across participants.
  fig03:
    make: figures.behaviour:confidence_with_one_dud
    from: {cells: experiments/1/cell_means, dud_effect: experiments/1/dud_effect}
    caption: >-
      Experiment 1. Confidence by difficulty (a) and by the dud's size (b), as means and standard
      errors across participants, and each participant's gain from the dud (c).
  fig04:
    make: figures.behaviour:gain_by_correctness
    from: {cells: experiments/1/cell_means}
    with: {task: size}
    caption: >-
      Experiment 1. The gain in confidence from the dud on all trials (a), correct ones (b) and
      errors (c). Means and standard errors across the participants who have such trials both
      with and without a dud; few have errors at the easy levels.
  fig05:
    make: figures.paper_models:models_and_fits
    from:
      predictions: experiments/1/as_run/predictions
      fits: experiments/1/as_run/fits
      beyond: experiments/1/as_run/extrapolations
    settings: {design: experiments.1.design, options: fits.as_run.options}
    caption: >-
      The four models, fitted as the released code runs. (a) Each rule on one display, at the
      median fitted noise. (b) Fits to experiment 1, as means and standard errors across
      participants; brown is where the two bands coincide. (c) Summed log-likelihoods, in
      brackets and less the best. (d) Average-residual's prediction for more duds, at the median
      fitted noises.
  fig06:
    make: figures.tasks:size_task
    settings: {design: experiments.2.design}
    caption: >-
      The size task of experiment 2, with up to three duds of one size (a to d), then the choice
      (e) and the rating (f). Areas are to scale.
  fig07:
    make: figures.behaviour:times_and_accuracy
    from: {cells: experiments/2/cell_means}
    with: {task: size}
    caption: >-
      Experiment 2. Decision time (a), confidence time (b) and accuracy (c) with up to three duds.
      Means and standard errors across participants.
  fig08:
    make: figures.behaviour:confidence_with_more_duds
    from: {cells: experiments/2/cell_means, dud_effect: experiments/2/dud_effect}
    caption: >-
      Experiment 2. Confidence by difficulty (a), and its gain over two alternatives at area ratios
      of 0.9 and above, for the group (b) and each participant (c). Bars are standard errors.
  fig09:
    make: figures.tasks:cloud_task
    settings: {design: experiments.3.design}
    seeded: true
    caption: >-
      The cloud task of experiments 3 and 5, to scale: a display with the target as a ring (a),
      its layout before each trial's random rotation (b), and the rating (c). Colours are not those
      on screen.
  fig10:
    make: figures.behaviour:times_and_accuracy
    from: {cells: experiments/3/cell_means}
    with: {task: clouds}
    caption: >-
      Experiment 3. Decision time (a), confidence time (b) and accuracy (c) with two and three
      clouds. Means and standard errors across participants.
  fig11:
    make: figures.behaviour:confidence_with_clouds
    from: {cells: experiments/3/cell_means, dud_effect: experiments/3/dud_effect}
    caption: >-
      Experiment 3. Confidence by difficulty, as means and standard errors across participants (a),
      and each participant's gain from the third cloud (b).
  fig12:
    make: figures.behaviour:gain_by_correctness
    from: {cells: experiments/3/cell_means}
    with: {task: clouds}
    caption: >-
      Experiment 3. The gain in confidence from the third cloud on all trials (a), correct ones (b)
      and errors (c). Means and standard errors across the participants who have such trials.
  fig13:
    make: figures.behaviour:viewing_time_swapped
    from: {size: experiments/4/cell_means, clouds: experiments/5/cell_means}
    caption: >-
      Confidence with the viewing times swapped: shapes shown until the response (a) and clouds
      shown for one second (b). Means and standard errors across participants.
  table01:
    make: figures.tasks:design_table
    from: {counts: table01}
    caption: The design of experiment 1, as trials for each participant in each cell.
  models_as_described:
    make: figures.paper_models:models_and_fits
    from:
      predictions: experiments/1/as_described/predictions
      fits: experiments/1/as_described/fits
      beyond: experiments/1/as_described/extrapolations
    settings: {design: experiments.1.design, options: fits.as_described.options}
    caption: As figure 5, with the models fitted as the paper's text describes.
  growing_third_shape:
    make: figures.paper_models:growing_third_shape
    from: {beyond: experiments/1/as_run/extrapolations}
    caption: >-
      Each model's raw confidence at the hardest difficulty as the third shape grows from a dud
      to a rival, at the median noises of the fits as run.
  added_duds:
    make: figures.paper_models:added_duds
    from: {beyond: experiments/1/as_run/extrapolations}
    caption: >-
      Each model's raw confidence at the hardest difficulty as duds are added, at the median
      noises of the fits as run.
  two_stage_recovery:
    make: figures.paper_models:two_stage_recovery
    from: {refits: [experiments/1/as_run/recovery_fits, experiments/1/as_described/recovery_fits]}
    caption: >-
      The paper's parameter recovery: each participant simulated under Average-residual at their
      estimates, and fitted again by the two-stage procedure. Noise and precision are on
      logarithmic axes.
  "experiment{experiment}_{variant}":
    each: variant
    variants: *trial_level
    make: figures.trial_level:predictions_and_comparison
    from:
      predictions: "experiments/{experiment}/{variant}/predictions"
      comparison: "experiments/{experiment}/{variant}/comparison"
      relations: "experiments/{experiment}/{variant}/related_rules"
    settings: {task: "experiments.{experiment}.design.task"}
    caption: >-
      Trial-level fits. Data against each rule's predictions for accuracy (a), mean confidence
      (b, c), the dud effect (d) and the distribution of confidence (e, f), whose outermost points
      are reports at the very ends of the scale. Below, the rules compared by AIC (g to i).
  "experiment{experiment}_recovery":
    each: variant
    variants: [trial_level]
    make: figures.trial_level:recovery
    from:
      refits: "experiments/{experiment}/{variant}/recovery_fits"
      confusion: "experiments/{experiment}/{variant}/model_recovery"
    settings: {task: "experiments.{experiment}.design.task"}
    caption: >-
      Recovery for the trial-level fits. Estimates against the values that generated each
      simulated participant, and how often each rule wins on data from each rule (last panel).
      Tied rules share a win. Noises, precision and lapse rate are on logarithmic axes.
  specification_curve:
    make: figures.robustness:specification_curve
    from: {curve: specification_curve}
    caption: >-
      The gain in confidence from duds under each set of exclusion limits (top), and the limits in
      each set (bottom). Black marks where the ANOVA's effect of the number of alternatives has
      p < .05 after the Greenhouse-Geisser correction. Looser limits than the authors' cannot be
      tested, since the public files lack the excluded trials.
