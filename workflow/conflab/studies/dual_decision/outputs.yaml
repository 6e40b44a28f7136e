# The study's own tables and figures. docs/study-folder.md explains the keys.

title: "Confidence bias and noise in the dual-decision task"

tables:
  participants:
    make: tables.measures:participants
    from: {trials: "experiments/*/trials", fits: fits}
    settings: {experiments: experiments, lapse: fits.joint.options.lapse}
  domain_comparison:
    make: tables.domains:domain_comparison
    from: {participants: participants}
  domain_tests:
    make: tables.domains:domain_tests
    from: {participants: participants}
  accuracy_surface:
    make: tables.surface:accuracy_surface
    settings: {strengths: surface.strengths}
  recovery_by_trials:
    make: tables.recovery:recovery_by_trials
    settings: {design: recovery_by_trials, lapse: fits.joint.options.lapse}
    seeded: true
    simulated: true
  claims:
    make: tables.claims:claims
    from:
      printed: resources/printed/dual_decision.tsv
      surface: accuracy_surface
      tests: domain_tests
      comparison: domain_comparison

figures:
  task:
    make: figures.theory:task
    caption: >-
      A trial of the dual-decision task. The second stimulus is on the right after a correct first
      decision and on the left after an error, so confidence in the first decision is the prior
      probability of "right" in the second.
  criterion_shift:
    make: figures.theory:criterion_shift
    caption: >-
      How confidence guides the second decision in the model. (a) Three observers' beliefs after
      first evidence of one sensory SD; confidence is the area on the chosen side. (b) The second
      criterion that each amount of first evidence gives. (c) The second response after the
      evidence of panel a.
  accuracy:
    make: figures.behaviour:accuracy
    from: &people {participants: participants, tests: domain_tests}
    caption: >-
      Accuracy of the second decision against the first (a; the line is equality), and the gain in
      each data set (b). A point is one participant in one data set.
  right_responses:
    make: figures.behaviour:right_responses
    from: *people
    caption: >-
      How often the second response was "right", against an ideal observer who has the sensory noise
      of the participant's first decisions and sees the same stimuli (a), and the difference in each
      data set (b). Fewer "right" responses than optimal suggest underconfidence.
  bias_and_noise:
    make: figures.fits:bias_and_noise
    from: *people
    caption: >-
      Confidence bias (above 1 is underconfidence) and confidence noise by domain, from the models
      with one of them (left half) and with both (right half). (a to d) People tested in one domain,
      with Welch's test. (e to h) People tested in both, with a paired test. Bias is averaged and
      tested as a logarithm. Single estimates of noise are unreliable; see the figure of intervals.
  intervals:
    make: figures.fits:intervals
    from: {participants: participants}
    caption: >-
      Each participant's confidence bias (a) and confidence noise (b), with 95% profile intervals.
      Noise is fitted between 0 and 5, so an interval that spans the panel says nothing about that
      person's noise.
  model_comparison:
    make: figures.fits:model_comparison
    from: {comparison: domain_comparison}
    caption: >-
      The observers and the baselines in each domain. Top: AIC summed over participants, less the
      ideal observer's, with 95% intervals; lower is better. Bottom: how many participants
      each model fits best.
  efficiency:
    make: figures.behaviour:efficiency
    from: *people
    caption: >-
      Second-decision accuracy as a proportion of the ideal observer's, by domain (a) and data set
      (b). Sampling error can take a participant above 1.
  error_shares:
    make: figures.behaviour:error_shares
    from: *people
    caption: >-
      The share of second-decision errors that confidence bias (a) and confidence noise (b) add to
      those of an ideal observer, under each participant's fit of the model with both. A negative
      share means fewer errors, as when underconfidence offsets noise.
  accuracy_surface:
    make: figures.theory:accuracy_surface
    from: {surface: accuracy_surface}
    caption: >-
      The model's second-decision accuracy over confidence bias and noise, at the strengths in the
      setting surface.strengths, as a map (a) and at four levels of noise (b). Black marks the best
      bias, which moves towards underconfidence as noise grows.
  recovery_by_trials:
    make: figures.recovery:recovery_by_trials
    from: {recovery: recovery_by_trials}
    caption: >-
      Recovery from simulated sessions of each length. (a) How often the generating model wins among
      the four observers. (b, c) Median and central 80% of that model's estimates; the grey line is
      the truth. (d) How often its noise estimate is at 0 or 5. (e, f) How often its 95% profile
      interval excludes a bias of 1, or a noise of 0. Short sessions detect bias far more often
      than noise.
