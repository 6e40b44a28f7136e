# The study's own tables and figures. docs/architecture.md explains the keys.

tables:
  sample:
    each: experiment
    make: descriptives:sample
    raw_files: true
    from: {trials: "experiments/{experiment}/trials"}
  dud_effect:
    each: experiment
    make: descriptives:dud_effect
    from: {trials: "experiments/{experiment}/trials"}
  table01:
    make: descriptives:trial_counts
    from: {trials: experiments/1/trials}
    settings: {design: experiments.1.design}

figures:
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
