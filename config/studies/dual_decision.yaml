# Confidence bias and confidence noise in the dual-decision task. docs/dual_decision.md explains
# the keys, and how to add your own files.
#
# The poster's data are not public, so all eight data sets are simulated. The numbers of
# participants and trials, and the kind of design, are the poster's. Everything under `assumed`,
# and every level, step and jitter, is OUR ASSUMPTION, chosen to resemble what the poster describes.

experiments:
  lisi_motion:  # motion and orientation
    domain: perception
    simulate:
      participants: 29
      trials: 900
      levels: &constant_stimuli [0.2, 0.6, 1.0, 1.4, 1.8]
      assumed: &perceiver  # log-normal across people; `spread` is the SD of the logarithm
        sensory_noise: {median: 1, spread: 0.2}
        confidence_bias: {median: 2, spread: 0.4}  # above 1 is underconfidence
        confidence_noise: {median: 0.3, spread: 0.5}  # a coefficient of variation
  lisi_duration:
    domain: perception
    simulate: {participants: 19, trials: 500, levels: *constant_stimuli, assumed: *perceiver}
  constant_motion:
    domain: perception
    simulate:
      participants: 21
      trials: 720
      staircase: &staircase {start: 1.5, factor: 1.25, down: 3}
      levels: &three_levels [0.64, 1, 1.5625]  # times the staircase's value
      assumed: *perceiver
  constant_delay:  # The observers do not forget, so the 2 s delay changes nothing.
    domain: perception
    simulate:
      participants: 25
      trials: 720
      staircase: *staircase
      levels: *three_levels
      assumed: *perceiver
  study1_gdp:
    domain: knowledge
    simulate:
      participants: 21
      trials: 150
      staircase: *staircase
      jitter: 0.2
      assumed: &knower
        sensory_noise: {median: 1, spread: 0.3}
        confidence_bias: {median: 1.3, spread: 0.5}
        confidence_noise: {median: 1, spread: 0.4}
  study2_gdp:
    domain: knowledge
    cohort: study2
    simulate: {participants: 23, trials: 250, staircase: *staircase, assumed: *knower}
  study2_dots:
    domain: perception
    cohort: study2
    simulate: {participants: 23, trials: 250, staircase: *staircase, assumed: *perceiver}
  study2_food:
    domain: mixed
    cohort: study2
    simulate:
      participants: 14
      trials: 250
      staircase: *staircase
      assumed:
        sensory_noise: {median: 1, spread: 0.3}
        confidence_bias: {median: 1.6, spread: 0.45}
        confidence_noise: {median: 0.6, spread: 0.45}

fits:
  joint:  # both decisions; the study's tables and figures rest on this variant
    family: models.dual_decision.observers
    models: [ideal, bias, noise, bias_noise, constant_shift, no_shift]
    options: {lapse: 0.01}  # the assumed share of guesses; true fits it
    reference: ideal
    search: {random_starts: 0, borrowed_starts: 1}
    seconds_per_participant: 0.03
    figures: [predictions]
    profile: [confidence_bias, confidence_variance]
    group: {bias_noise: [confidence_bias, confidence_variance]}

recovery_by_trials:
  trials: [150, 250, 500, 900]
  replicates: 50
  levels: *constant_stimuli  # in sensory SDs
  confidence_bias: 2
  confidence_noise: 1

# Groups with that bias, that noise or both, drawn from `pool` simulated people of each kind.
recovery_by_people:
  people: [5, 10, 20, 40]
  trials: [150, 500]
  groups: 50
  pool: 200
  spread: 0.3  # the SD across people of the logarithms of sensory noise, bias and confidence noise

surface:
  strengths: [1, 1]  # of the two stimuli, in sensory SDs

demo:
  experiments:
    lisi_motion: {simulate: {participants: 8}}
    lisi_duration: {simulate: {participants: 1}}
    constant_motion: {simulate: {participants: 1}}
    constant_delay: {simulate: {participants: 1}}
    study1_gdp: {simulate: {participants: 8}}
    study2_gdp: {simulate: {participants: 8}}
    study2_dots: {simulate: {participants: 8}}
    study2_food: {simulate: {participants: 1}}
  fits:
    joint: {experiments: [lisi_motion, study1_gdp, study2_gdp, study2_dots]}
  recovery_by_trials: {trials: [150, 900], replicates: 20}
  recovery_by_people: {people: [4, 8], trials: [500], groups: 20, pool: 20}
