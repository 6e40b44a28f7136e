# The study's own tables and figures. docs/study-folder.md explains the keys.

title: "Li & Ma (2020): confidence with three categories"

tables:
  predictions:
    each: variant
    variants: [joint]
    make: tables.predictions:predictions
    models: true
    from:
      trials: "experiments/{experiment}/trials"
      fits: "experiments/{experiment}/{variant}/fits"
  all_models:
    each: experiment
    make: tables.comparisons:all_models
    from: {fits: ["experiments/{experiment}/joint/fits", "experiments/{experiment}/further/fits"]}
    settings: {reference: fits.joint.reference}
  both_papers:
    make: tables.comparisons:both_papers
    from:
      duds:
        - ../comay2023/experiments/1/trial_level/fits
        - ../comay2023/experiments/2/trial_level/fits
        - ../comay2023/experiments/3/trial_level/fits
        - ../comay2023/experiments/4/trial_level/fits
        - ../comay2023/experiments/5/trial_level/fits
      relations:
        - ../comay2023/experiments/1/trial_level/related_rules
        - ../comay2023/experiments/2/trial_level/related_rules
        - ../comay2023/experiments/3/trial_level/related_rules
        - ../comay2023/experiments/4/trial_level/related_rules
        - ../comay2023/experiments/5/trial_level/related_rules
      categories: &joint_fits "experiments/*/joint/fits"
    show: true
    caption: Each rule against the best one by summed AIC, in the eight experiments of both papers.
  findings:
    make: tables.comparisons:findings
    from: {winners: both_papers}
  claims:
    make: tables.claims:claims
    from: {printed: resources/printed/lima2020.tsv, comparison: comparison}

figures:
  fig01:
    make: figures.sketches:task_and_configurations
    seeded: true
    caption: >-
      A display (a) and the rating (b), and the eight configurations of the three categories, as
      centres and one standard deviation (c to j). Colours are not those on screen.
  fig02:
    make: figures.sketches:observer_and_rules
    settings: {rules: fits.joint.models}
    seeded: true
    caption: >-
      The observer measures the target (a), computes a posterior (b), and reads it out with little
      (c) or much (d) noise; dots are draws, coloured by the choice. Below, each rule's raw
      confidence over all readouts.
  fig03:
    make: figures.positions:confidence_along_line
    from: {predictions: experiments/1/joint/predictions}
    caption: >-
      Experiment 1. Mean confidence against the target's horizontal position, in bins of 20 pixels,
      with each rule's fit. Means and standard errors across participants.
  fig04:
    make: figures.comparisons:differences_by_participant
    from: {fits: *joint_fits}
    with: {reference: difference}
    caption: >-
      Each participant's AIC under each rule, less that under Difference; positive values favour
      Difference. Black points are means and standard errors.
  fig05:
    make: figures.positions:confidence_maps
    from: {predictions: experiments/2/joint/predictions}
    caption: >-
      Experiment 2. Mean confidence over the target's position, in the data and under each rule's
      fit, smoothed alike with a Gaussian of 12 pixels. White dots are the categories' centres.
  experiment3:
    make: figures.positions:confidence_along_line
    from: {predictions: experiments/3/joint/predictions}
    caption: As figure 3 for experiment 3, which drew targets from the categories and gave feedback.
  choices:
    make: figures.positions:choices
    from: {first: experiments/1/joint/predictions, third: experiments/3/joint/predictions}
    with: {model: difference}
    caption: >-
      The share of choices of each category against the target's position, with the joint fit of
      the Difference rule, in experiments 1 (a to d) and 3 (e to h). Means and standard errors
      across participants. Triangles are the categories' centres.
  other_criteria:
    make: figures.comparisons:other_criteria
    from: {comparison: comparison}
    caption: >-
      The comparison by BIC (a to c) and on confidence alone (d to f). All rules make the same
      choices, so fits to choices alone compare the sources of noise (g to i).
  further_models:
    make: figures.comparisons:further_models
    from: {comparison: all_models}
    caption: >-
      The four rules with both noises and with one, and three heuristics that use distances. The
      further models follow our own definitions, not the paper's.
  recovery:
    make: figures.comparisons:recovery
    from: {refits: recovery_fits, confusion: model_recovery}
    caption: >-
      Estimates against the values that generated the data, over all three experiments (a to f),
      and how often each rule wins on data simulated from each rule (g to i). Precision and lapse
      rate are on logarithmic axes.
  both_papers:
    make: figures.comparisons:both_papers
    from: {winners: both_papers}
    caption: >-
      Which rule wins in each experiment of both papers, from trial-level fits of an observer who
      knows its noise. With three alternatives and free criteria, three rules are the same as Max.
      A rule is tied with the best if the 95% interval of their difference includes zero, or if the
      design makes the two one model.
