# A lab's tables and figures. docs/study-folder.md explains the keys. An entry is made if its
# `analysis` can be run (see needs.py) and the one under `unless` cannot. `arguments`, and the
# parts of captions in braces, come from analysis_settings.py.

tables:
  findings:
    analysis: descriptives
    make: tables.findings:findings
    from:
      trials: &trials experiments/1/trials
      anova: anova
      metacognition: metacognition
      dominance: dominance
      context: context
      patterns: patterns
    settings: {needs: arguments.needs}
    caption: The sentences that open this report.
  analyses:
    analysis: descriptives
    make: tables.overview:analyses
    from: &all {trials: *trials}
    settings: {needs: arguments.needs}
    show: true
    caption: Each analysis that conflab offers, and what it needs if it was not run.
  accounting:
    analysis: descriptives
    make: tables.accounting:accounting
    from: {all_trials: experiments/1/all_trials, left_out: experiments/1/left_out}
    settings:
      within: arguments.within
      between: arguments.between
      measures: arguments.measures
      exclude: experiments.1.exclude
      scale: experiments.1.confidence_scale
    show: true
    caption: >-
      What became of every row that was read, by participant and condition. The rows read are those
      analysed plus those under each reason. The last columns count analysed trials that lack one
      measure.
  missing:
    analysis: descriptives
    make: tables.overview:missing
    from: *all
    show: true
    caption: >-
      Trials that lack a value, after exclusions. They are left out of the analyses that need that
      column, and of no others.
  descriptives:
    analysis: descriptives
    make: tables.descriptives:descriptives
    from: *all
    settings: &measured
      <<: &design {within: arguments.within, between: arguments.between}
      measures: arguments.measures
    show: true
    caption: >-
      The mean and SD of the participants' means in each cell. With a within factor, the standard
      error and the 95% interval are within participants (Cousineau-Morey), and only those who have
      every cell count, unless fewer than two have.
  simple_effects:
    analysis: simple_effects
    make: tables.effects:simple_effects
    from: {cells: experiments/1/cell_means}
    settings: *design
    show: true
    caption: >-
      Each factor's effect at each level of another, with its own error term. p holm adjusts the
      Greenhouse-Geisser p over those levels. Read them where the ANOVA shows an interaction.
  mixed_model:
    analysis: mixed_model
    make: tables.mixed:mixed_model
    from: *all
    settings: *measured
    show: true
    caption: >-
      A linear mixed model of single trials, by REML, in which the intercept and every within effect
      vary between participants. Wald's F, with the ANOVA's degrees of freedom.
  metacognition:
    analysis: metacognition
    make: tables.metacognition:by_participant
    from: *all
    settings: {<<: *design, scale: arguments.scale, settings: arguments.metacognition}
    caption: >-
      Each participant's type-2 ROC area and, between two stimuli, d′, criterion, meta-d′ and
      M-ratio, over all trials and in each cell. A flag says why a value is empty. {ends}
  metacognition_summary:
    analysis: metacognition
    make: tables.metacognition:summary
    from: {each: metacognition}
    settings: *design
    show: true
    caption: >-
      The means of those measures, with 95% intervals, over all trials and in each cell. Intervals of
      cells are within participants, and count those who have a value in every cell.
  metacognition_anova:
    analysis: metacognition_anova
    make: tables.metacognition:anova
    from: {each: metacognition}
    settings: *design
    show: true
    caption: ANOVAs of those measures, on the participants who have a value in every cell.
  calibration:
    analysis: metacognition
    make: tables.metacognition:calibration
    from: *all
    settings: {scale: arguments.scale}
    caption: >-
      Accuracy at each level of confidence, and the share of correct trials and of errors that got
      it. Means and standard errors across participants.
  scale_use:
    analysis: scale_use
    unless: metacognition
    make: tables.metacognition:scale_use
    from: *all
    settings: {scale: arguments.scale}
    caption: >-
      The share of trials at each level of confidence. Means and standard errors across participants.
  dominance:
    analysis: dominance
    make: tables.ratings:dominance
    from: *all
    settings: &reference {reference: arguments.reference}
    seeded: true
    caption: >-
      Balakrishnan and Ratcliff's four tests of each participant's ratings, over all conditions. A
      small p is evidence against an observer who rates the likelihood ratio.
  rating_curves:
    analysis: dominance
    make: tables.ratings:curves
    from: *all
    settings: *reference
    caption: The curves behind the dominance tests, for each participant.
  context:
    analysis: context
    make: tables.ratings:context
    from: *all
    settings: *reference
    seeded: true
    show: true
    caption: >-
      Whether one stimulus's rating distributions from two blocks cross, as an optimal observer's
      do, with the test's power.
  patterns:
    analysis: patterns
    make: tables.patterns:patterns
    from: *all
    show: true
    caption: >-
      The 13 patterns of Moran et al. (2015), each estimated within participants and tested across
      them. A positive estimate agrees with the pattern.

figures:
  means:
    analysis: descriptives
    make: figures.means:means
    from: {table: descriptives}
    settings:
      <<: &labelled {<<: *design, orders: arguments.orders, stand_ins: arguments.stand_ins}
      scale: arguments.scale
    caption: >-
      The mean of each measure in each cell. Bars are 95% intervals. They are within participants
      (Cousineau-Morey), and so do not compare groups, if at least two people have every cell of a
      within factor. {key}
  scale_use:
    analysis: scale_use
    unless: metacognition
    make: figures.confidence:scale_use
    from: {table: scale_use}
    settings: {scale: arguments.scale}
    caption: How the scale was used. Means and standard errors across participants.
  confidence:
    analysis: metacognition
    make: figures.confidence:confidence
    from: {table: calibration}
    settings: {scale: arguments.scale, probabilities: arguments.metacognition.probabilities}
    caption: >-
      How the scale was used on correct trials and errors (a), and accuracy at each level of
      confidence (b). Means and standard errors across participants. {diagonal}
  metacognition:
    analysis: metacognition
    make: figures.means:metacognition
    from: {table: metacognition_summary}
    settings: *labelled
    caption: >-
      Sensitivity and metacognition in each cell, or over all trials if cells have too few. Intervals
      are as in the figure of means, and n leaves out participants who are flagged in a cell. {key}
  meta_d:
    analysis: meta_d
    make: figures.confidence:meta_d
    from: {each: metacognition}
    caption: >-
      Meta-d′ against d′ (a) and the type-2 ROC area against accuracy (b), with all of a
      participant's trials pooled. On the grey line, ratings carry all the information of choices.
  dominance:
    analysis: dominance
    make: figures.ratings:dominance
    from: {curves: rating_curves, tests: dominance}
    caption: >-
      The curves of three dominance tests. Each rises for an observer who rates the likelihood
      ratio. Grey lines are participants, black is their mean with its standard error, and titles
      count those with p < 0.05. A is the first stimulus in sorted order, unless context.reference
      names the other.
  patterns:
    analysis: patterns
    make: figures.ratings:patterns
    from: {table: patterns}
    caption: >-
      Each pattern's mean across participants and its 95% interval, both divided by the SD across
      participants. Positive values agree with the pattern.
  model_comparison:
    analysis: fits
    make: figures.models:comparison
    from: {table: comparison}
    caption: >-
      AIC summed over participants, less the reference model's, with bootstrap intervals (a); lower
      is better. How many participants each model fits best (b).
  recovery:
    analysis: recovery
    make: figures.models:recovery
    from: {shares: model_recovery, refits: recovery_fits}
    caption: >-
      Fitted participants were simulated on their own trials and fitted again. Estimates against true
      values under the generating model, and in the last panel how often each model wins.
