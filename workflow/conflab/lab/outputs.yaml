# A lab's tables and figures. docs/study-folder.md explains the keys. An entry is made if its
# `analysis` can be run (see needs.py) and the one under `unless` cannot. `arguments`, and the
# parts of captions in braces, come from analysis_settings.py.

tables:
  findings:
    analysis: descriptives
    make: tables.findings:findings
    from:
      trials: &trials experiments/1/trials
      accounting: accounting
      descriptives: descriptives
      anova: anova
      metacognition: metacognition
      metacognition_anova: metacognition_anova
      difficulty_slopes: difficulty_slopes
      dominance: dominance
      context: context
      patterns: patterns
    settings:
      needs: arguments.needs
      families: arguments.families
      strata: arguments.strata
      difficulty: arguments.difficulty
    caption: The sentences that open this report.
  analyses:
    analysis: descriptives
    make: tables.overview:analyses
    from: &all {trials: *trials}
    settings: {needs: arguments.needs, families: arguments.families}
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
  participant_means:
    analysis: descriptives
    make: tables.descriptives:participant_means
    from: *all
    settings: &measured
      <<: &design {within: arguments.within, between: arguments.between}
      measures: arguments.measures
    caption: Each participant's mean of each measure in each cell, and their median times.
  descriptives:
    analysis: descriptives
    make: tables.descriptives:descriptives
    from: {each: participant_means}
    settings: *design
    show: true
    caption: >-
      The mean and SD of the participants' means, and of their median times, over everyone who has
      the cell. A standard error and 95% interval that are within participants (Cousineau-Morey)
      compare the cells of one group.
  simple_effects:
    analysis: simple_effects
    make: tables.effects:simple_effects
    from: {cells: experiments/1/cell_means}
    settings: *design
    show: true
    caption: >-
      Each factor's effect at each level of another, with its own error term. Judge it by p (Holm),
      which adjusts the corrected p over those levels. Read them where the ANOVA shows an interaction.
  contrasts:
    analysis: contrasts
    make: tables.contrasts:contrasts
    from: *all
    settings: {<<: *design, contrasts: arguments.contrasts}
    show: true
    caption: >-
      The planned contrasts, and a t test of each factor with two levels, on everyone who has the
      cells that it needs. Judge each by p (Holm), which adjusts p over its family: the planned
      contrasts of one measure. Intervals and Bayes factors are not adjusted.
  mixed_model:
    analysis: mixed_model
    make: tables.mixed:mixed_model
    from: *all
    settings: *measured
    show: true
    caption: >-
      A linear mixed model of single trials, by REML, in which each participant has their own
      pattern over the cells, and stays in if a cell is empty. Each F takes its error and degrees of
      freedom from the participants who inform the effect, and needs no further correction.
  metacognition:
    analysis: metacognition
    make: tables.metacognition:by_participant
    from: *all
    settings:
      <<: &compared {designs: arguments.designs, between: arguments.between}
      scale: arguments.scale
      settings: arguments.metacognition
    caption: >-
      Each participant's type-2 ROC area and, between two stimuli, hit and false-alarm rates, d′,
      criterion, meta-d′, M-ratio and zROC slope, over all trials and in each condition. {strata} A
      flag says why a value is empty. {ends}
  metacognition_summary:
    analysis: metacognition
    make: tables.metacognition:summary
    from: {each: metacognition}
    settings: *compared
    show: true
    caption: >-
      The means of those measures over everyone who has a value, with 95% intervals. Intervals that
      are within participants compare conditions. The zROC slope's mean is geometric. {strata} {ends}
  metacognition_anova:
    analysis: metacognition_anova
    make: tables.metacognition:anova
    from: {each: metacognition}
    settings: *compared
    show: true
    caption: >-
      ANOVAs of those measures; read the corrected p. A within effect is tested on those who have a
      value in every cell, without any level at which most have none. Groups are compared on all
      trials. Meta-d′ and the M-ratio are tested with two kinds of padding, and the weaker result is
      shown. The key metacognition.by chooses
      the factors that are crossed.
  roc:
    analysis: meta_d
    make: tables.roc:roc
    from: *all
    settings:
      scale: arguments.scale
      settings: arguments.metacognition
      factor: arguments.roc_factor
      orders: arguments.orders
    caption: >-
      Hit and false-alarm rates at each criterion of confidence, averaged over participants, and
      their z scores. The signal is the second stimulus in sorted order.
  confidence_by_difficulty:
    analysis: difficulty_slopes
    make: tables.difficulty:by_participant
    from: *all
    settings: {difficulty: arguments.difficulty}
    caption: Each participant's mean confidence for each outcome and step of difficulty.
  difficulty_slopes:
    analysis: difficulty_slopes
    make: tables.difficulty:slopes
    from: {each: confidence_by_difficulty}
    show: true
    caption: >-
      The change in confidence with each harder step of difficulty: the mean of the participants'
      own slopes, with its 95% interval and t test.
  calibration:
    analysis: metacognition
    make: tables.scale_use:calibration
    from: *all
    settings: {scale: arguments.scale}
    caption: >-
      Accuracy at each level of confidence, and the share of correct trials and of errors that got
      it. Means and standard errors across participants.
  scale_use:
    analysis: scale_use
    unless: metacognition
    make: tables.scale_use:scale_use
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
      small p is evidence against an observer who rates the likelihood ratio on one scale in all of
      them.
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
    from: {table: descriptives, each: participant_means}
    settings:
      <<: [*design, &labelled {orders: arguments.orders, stand_ins: arguments.stand_ins}]
      scale: arguments.scale
    caption: The mean of each measure in each cell. {points} {key}
  confidence_by_difficulty:
    analysis: difficulty_slopes
    make: figures.difficulty:confidence_by_difficulty
    from: {each: confidence_by_difficulty, slopes: difficulty_slopes}
    settings:
      {difficulty: arguments.difficulty, scale: arguments.scale, stand_ins: arguments.stand_ins}
    caption: >-
      Confidence against difficulty. A slope is the change with each harder step, averaged over
      participants. {points} {key}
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
    from: {table: metacognition_summary, each: metacognition}
    settings: {<<: [*compared, *labelled]}
    caption: >-
      Sensitivity and metacognition in each cell, or over all trials if cells have too few. {strata}
      {points} {key}
  meta_d:
    analysis: meta_d
    make: figures.confidence:meta_d
    from: {each: metacognition}
    caption: >-
      Each participant's meta-d′ against d′ (a) and type-2 ROC area against accuracy (b), over all
      their trials. {strata} On the grey line, ratings carry all the information of choices.
  roc:
    analysis: meta_d
    make: figures.roc:roc
    from: {table: roc, each: metacognition}
    settings: {factor: arguments.roc_factor, stand_ins: arguments.stand_ins}
    caption: >-
      The ROC (a) and zROC (b) of the participants' mean rates, with the second stimulus in sorted
      order as the signal. Open markers are the hit and false-alarm rates of the choice itself, and
      the grey line is chance. The slope is the geometric mean of the participants' own, each fitted
      to all their trials by maximum likelihood. {key}
  dominance:
    analysis: dominance
    make: figures.ratings:dominance
    from: {curves: rating_curves, tests: dominance}
    caption: >-
      The curves of three dominance tests. Each rises for an observer who rates the likelihood
      ratio. Grey lines are up to 200 participants, black is the mean of all with its standard error, and titles
      count those with p < 0.05. A is the first stimulus in sorted order, unless context.reference
      names the other. Conditions are pooled, so a curve may rise only because easier trials are
      rated higher: it is no measure of metacognition.
  patterns:
    analysis: patterns
    make: figures.ratings:patterns
    from: {table: patterns}
    caption: >-
      Each pattern's mean across participants and its 95% interval, both divided by the SD across
      participants. Positive values agree with the pattern.
