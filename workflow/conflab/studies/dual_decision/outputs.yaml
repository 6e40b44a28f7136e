# The study's own tables and figures. docs/study-folder.md explains the keys.

title: Confidence bias and noise in the dual-decision task
citation: >-
  Dissociating confidence bias and confidence noise in perceptual and knowledge-based decisions.
  Poster.
order: 5
question: >-
  Can a task with two linked decisions tell biased confidence from noisy confidence, and do the two
  differ between perception and knowledge?
source: poster
rests_on: Theory, and simulated participants unless you supply files
lead_figure: recovery_by_trials
background: >-
  A trial has two left-or-right decisions. The second stimulus is on the right only if the first
  decision was correct, so confidence in the first should guide the second, and no rating is needed.
  The ideal observer knows its own sensory noise. An observer with a confidence bias misjudges it by
  a constant factor; above 1 is underconfidence. One with confidence noise misjudges it by a factor
  that varies from trial to trial, and that noise is given as the factor's standard deviation over
  its mean. Two baselines use no confidence: one leans to the right by a constant shift, and one has
  no shift. A domain is a kind of task: perception, knowledge, or a mix of the two.
methods:
  - >-
    By default all eight data sets are simulated. Only their sizes and kinds of design come from the
    poster; each participant's bias and noise are our assumptions. Real and simulated people are
    never pooled.
  - >-
    The four observers and two baselines are fitted to both decisions of each participant by maximum
    likelihood, with a small assumed share of guesses. They are compared by the Akaike information
    criterion (AIC), summed over participants; lower is better. A model ties with the best if the
    95% interval of their difference includes zero. The poster does not write out the second
    criterion, the observer with both bias and noise, or efficiency, so those definitions are ours.
  - >-
    Perception and knowledge are contrasted by Welch's test in people tested in one domain, and by a
    paired test in those tested in both. Tests are two-sided and uncorrected, and allow for skew. To
    see what the method can detect, we simulate sessions of several lengths and fit them again. A
    bias or a noise counts as detected if its 95% profile interval excludes a bias of 1, or a noise
    of 0.
  - >-
    For the group's bias and noise, we keep each participant's whole likelihood surface over the
    two, and fit a distribution of each across people to the surfaces. The group has a bias or a
    noise if the 95% credible interval of its median excludes 1, or 0.
labels:
  experiment:
    lisi_motion: Motion and orientation
    lisi_duration: Duration
    constant_motion: Motion with a staircase
    constant_delay: Motion with a delay
    study1_gdp: GDP, first study
    study2_gdp: GDP, second study
    study2_dots: Number of dots
    study2_food: Food calories
  variant: {joint: Both decisions}

fit_figures:
  predictions:
    title: "Data against the fitted observers: {experiment}"
    caption: >-
      The data set “{experiment}”. Accuracy of the first decision (a), and of the second after a
      correct (b) or a wrong (c) first one. Points are means and standard errors across
      participants; where a staircase set the strengths, the outermost rest on few trials. Lines are
      each model, simulated on each participant's trials at their estimates.

tables:
  participants:
    title: Each participant's measures
    make: tables.measures:participants
    from: {trials: "experiments/*/trials", fits: fits}
    settings: {experiments: experiments, lapse: fits.joint.options.lapse}
    caption: >-
      Accuracy, efficiency and the estimates of bias and noise, for each participant and data set.
    columns:
      cohort: The data sets that share these participants
      domain: The kind of task
      trials: Trials
      accuracy_1: Accuracy of the first decision
      accuracy_2: Accuracy of the second
      right_observed: The share of second answers that were “right”
      right_optimal: The ideal observer's share
      sensory_noise_1: Sensory noise, from first decisions alone
      ideal_accuracy_2: The ideal observer's second accuracy
      efficiency: Second accuracy over the ideal observer's
      bias: Confidence bias, fitted alone
      bias_low: Lower limit of its 95% interval
      bias_high: Upper limit of its 95% interval
      bias_at_bound: Whether it lies at a bound of the search
      noise: Confidence noise, fitted alone
      noise_low: Lower limit of its 95% interval
      noise_high: Upper limit of its 95% interval
      noise_at_bound: Whether it lies at a bound of the search
      joint_bias: Confidence bias, fitted with noise
      joint_bias_low: Lower limit of its 95% interval
      joint_bias_high: Upper limit of its 95% interval
      joint_bias_at_bound: Whether it lies at a bound of the search
      joint_noise: Confidence noise, fitted with bias
      joint_noise_low: Lower limit of its 95% interval
      joint_noise_high: Upper limit of its 95% interval
      joint_noise_at_bound: Whether it lies at a bound of the search
      sigma_m: Noise fitted alone, in the poster's units
      joint_sigma_m: Noise fitted with bias, in the poster's units
      error_share_bias: The share of second errors that bias adds
      error_share_noise: The share that noise adds
      log_likelihood_ideal: Log-likelihood of the ideal observer
      log_likelihood_bias: Log-likelihood of the biased observer
      log_likelihood_noise: Log-likelihood of the noisy observer
      log_likelihood_bias_noise: Log-likelihood of the observer with both
      log_likelihood_constant_shift: Log-likelihood of the constant shift
      log_likelihood_no_shift: Log-likelihood of no shift
      aic_ideal: AIC of the ideal observer
      aic_bias: AIC of the biased observer
      aic_noise: AIC of the noisy observer
      aic_bias_noise: AIC of the observer with both
      aic_constant_shift: AIC of the constant shift
      aic_no_shift: AIC of no shift
      bic_ideal: BIC of the ideal observer
      bic_bias: BIC of the biased observer
      bic_noise: BIC of the noisy observer
      bic_bias_noise: BIC of the observer with both
      bic_constant_shift: BIC of the constant shift
      bic_no_shift: BIC of no shift
  domain_comparison:
    title: The observers compared in each domain
    make: tables.domains:domain_comparison
    from: {participants: participants}
    caption: A person's data sets within a domain are added up.
    columns:
      domain: The kind of task
      criterion: The criterion; lower is better
      model: The observer
      n: Participants
      total: The criterion, summed over participants
      difference: That sum less the ideal observer's
      ci_low: Lower limit of the 95% interval
      ci_high: Upper limit of the 95% interval
      winners: Participants whom it fits best; ties are shared
      reference: The observer that it is set against
      log_likelihood: The log-likelihood, summed over participants
      mean_difference: The difference for the average participant
      sem_difference: Its standard error
      frequency: The model's estimated share of the population
      exceedance: The probability that it is the commonest model
      protected_exceedance: The same, allowing that all may be equally common
      same_as: The models that fit everyone as this one does
      note: Why there is no comparison, if there is none
      above_best: The summed criterion less the best model's
      above_best_low: Lower limit of that gap's 95% interval
      above_best_high: Upper limit of that gap's 95% interval
  domain_tests:
    title: Tests within and between domains
    make: tables.domains:domain_tests
    from: {participants: participants}
    caption: >-
      Means and two-sided t tests by data set and by domain, and of knowledge less perception.
    columns:
      measure: What is tested
      contrast: One data set, one domain, or the domains between or within people
      group: Which one
      n: Participants
      estimate: The mean, or the difference of means
      ci_low: Lower limit of the 95% interval
      ci_high: Upper limit of the 95% interval
      t: The t statistic
      df: Its degrees of freedom
      p: Its p-value
  accuracy_surface:
    title: Predicted accuracy over bias and noise
    make: tables.surface:accuracy_surface
    settings: {strengths: surface.strengths}
    caption: The model's second decision, computed over a grid of confidence bias and noise.
    columns:
      noise: Confidence noise
      bias: Confidence bias; above 1 is underconfidence
      accuracy_2: Accuracy of the second decision
      right: The share of “right” answers
      best_bias: The most accurate bias at this noise
      best_accuracy_2: Its accuracy
  recovery_by_trials:
    title: What sessions of each length can detect
    make: tables.recovery:recovery_by_trials
    settings: {design: recovery_by_trials, lapse: fits.joint.options.lapse}
    seeded: true
    simulated: true
    caption: Sessions simulated from each observer and fitted again.
    columns:
      trials: Trials in a session
      generating_model: The observer simulated
      n: Sessions
      chosen_ideal: The share best fitted by the ideal observer
      chosen_bias: The share best fitted by the biased observer
      chosen_noise: The share best fitted by the noisy observer
      chosen_bias_noise: The share best fitted by the observer with both
      right_low: Lower limit of the 95% interval of the share best fitted by the observer simulated
      right_high: Its upper limit
      bias_true: The true bias
      bias_q10: The 10th percentile of its estimates
      bias_median: Their median
      bias_q90: Their 90th percentile
      bias_at_bound: The share at a bound of the search
      bias_detected: The share of sessions in which the bias is detected
      bias_detected_low: Lower limit of that share's 95% interval
      bias_detected_high: Its upper limit
      noise_true: The true noise
      noise_q10: The 10th percentile of its estimates
      noise_median: Their median
      noise_q90: Their 90th percentile
      noise_at_bound: The share at a bound of the search
      noise_detected: The share of sessions in which the noise is detected
      noise_detected_low: Lower limit of that share's 95% interval
      noise_detected_high: Its upper limit
  recovery_by_people:
    title: What groups of each size can tell apart
    make: tables.group_recovery:recovery_by_people
    settings: {design: recovery_by_people, truth: recovery_by_trials, lapse: fits.joint.options.lapse}
    seeded: true
    simulated: true
    caption: Groups simulated with a bias, a noise or both, and estimated with both free.
    columns:
      trials: Trials for each person
      people: People in a group
      generating_model: The observer simulated
      groups: Groups
      told_apart: The share of groups in which what is there is detected, and nothing else
      told_apart_low: Lower limit of that share's 95% interval, for this pool of people
      told_apart_high: Its upper limit
      bias_true: The population's median bias
      bias_median: The median of the groups' estimates
      bias_detected: The share of groups whose interval excludes a bias of 1
      bias_covered: The share whose interval includes the true bias
      noise_true: The population's median noise
      noise_median: The median of the groups' estimates
      noise_detected: The share of groups whose interval excludes a noise of 0
      noise_covered: The share whose interval includes the true noise
  claims:
    title: The poster's statements, checked
    make: tables.claims:claims
    from:
      printed: resources/printed/dual_decision.tsv
      surface: accuracy_surface
      tests: domain_tests
      comparison: domain_comparison
  findings:
    title: The findings, in sentences
    make: tables.findings:findings
    from:
      claims: claims
      tests: domain_tests
      comparison: domain_comparison
      recovery: recovery_by_trials
      by_people: recovery_by_people
      group: group_parameters

figures:
  task:
    title: The dual-decision task
    make: figures.theory:task
    caption: >-
      A trial of the dual-decision task. The second stimulus is on the right after a correct first
      decision and on the left after an error, so confidence in the first decision is the prior
      probability of "right" in the second.
  criterion_shift:
    title: How confidence guides the second decision
    make: figures.theory:criterion_shift
    caption: >-
      How confidence guides the second decision in the model. (a) Three observers' beliefs after
      first evidence of one sensory SD; confidence is the area on the chosen side. (b) The second
      criterion that each amount of first evidence gives. (c) The second response after the
      evidence of panel a.
  accuracy:
    title: Accuracy of the two decisions
    make: figures.behaviour:accuracy
    from: &people {participants: participants, tests: domain_tests}
    caption: >-
      Accuracy of the second decision against the first (a; the line is equality), and the gain in
      each data set (b). A point is one participant in one data set.
  right_responses:
    title: Second answers against the ideal observer's
    make: figures.behaviour:right_responses
    from: *people
    caption: >-
      How often the second response was "right", against an ideal observer who has the sensory noise
      of the participant's first decisions and sees the same stimuli (a), and the difference in each
      data set (b). Fewer "right" responses than optimal suggest underconfidence.
  bias_and_noise:
    title: Bias and noise in each domain
    make: figures.fits:bias_and_noise
    from: *people
    caption: >-
      Confidence bias (above 1 is underconfidence) and confidence noise by domain, from the models
      with one of them (left half) and with both (right half). (a to d) People tested in one domain,
      with Welch's test. (e to h) People tested in both, with a paired test. Bias is averaged and
      tested as a logarithm. Single estimates of noise are unreliable; see the figure of intervals.
  intervals:
    title: How precise one person's estimates are
    make: figures.fits:intervals
    from: {participants: participants}
    caption: >-
      Each participant's confidence bias, fitted alone (a), and confidence noise, fitted with the
      bias (b), with 95% profile intervals. Noise is fitted between 0 and 5, so an interval that
      spans the panel says nothing about that person's noise.
  model_comparison:
    title: The observers compared in each domain
    make: figures.fits:model_comparison
    from: {comparison: domain_comparison}
    caption: >-
      The observers and the baselines in each domain. Top: AIC summed over participants, less the
      ideal observer's, with 95% intervals; lower is better. Bottom: how many participants
      each model fits best.
  efficiency:
    title: Efficiency of the second decision
    make: figures.behaviour:efficiency
    from: *people
    caption: >-
      Second-decision accuracy as a proportion of the ideal observer's, by domain (a) and data set
      (b). Sampling error can take a participant above 1.
  error_shares:
    title: Errors due to bias and to noise
    make: figures.behaviour:error_shares
    from: *people
    caption: >-
      The share of second-decision errors that confidence bias (a) and confidence noise (b) add to
      those of an ideal observer, under each participant's fit of the model with both. A negative
      share means fewer errors, as when underconfidence offsets noise.
  accuracy_surface:
    title: Predicted accuracy over bias and noise
    make: figures.theory:accuracy_surface
    from: {surface: accuracy_surface}
    caption: >-
      The model's second-decision accuracy over confidence bias and noise, for one pair of stimulus
      strengths, as a map (a) and at four levels of noise (b). Black marks the best bias at each
      noise.
  recovery_by_trials:
    title: What sessions of each length can detect
    make: figures.recovery:recovery_by_trials
    from: {recovery: recovery_by_trials}
    caption: >-
      Recovery from simulated sessions of each length. (a) How often the generating model wins among
      the four observers. (b, c) Median and central 80% of that model's estimates; the grey line is
      the truth. (d) How often its noise estimate is at 0 or 5. (e, f) How often its 95% profile
      interval excludes a bias of 1, or a noise of 0. Bars in (a, e, f) are 95% intervals.
  group_parameters:
    title: The group's bias and noise in each data set
    make: figures.group:group_parameters
    from: {group: group_parameters}
    caption: >-
      Each data set's median confidence bias (a) and confidence noise (b), estimated together from
      everyone's likelihood surfaces, with 95% credible intervals. The lines mark the ideal observer.
      The two trade off: where the noise's interval reaches 0 or 5, the bias's also covers what it
      would be if everyone had that noise.
  recovery_by_people:
    title: What groups of each size can tell apart
    make: figures.group:recovery_by_people
    from: {recovery: recovery_by_people}
    caption: >-
      How often a simulated group is described rightly: its 95% credible intervals detect the bias,
      the noise or both, whichever it has, and nothing else. Bars are 95% intervals, given the pool
      from which the groups were drawn. The line marks 80%.
