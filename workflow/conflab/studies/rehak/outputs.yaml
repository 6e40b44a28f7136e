# The study's own tables and figures. docs/study-folder.md explains the keys.

title: "Rehák: sampling after the decision"

tables:
  boundaries:
    make: tables.theory:boundaries
    settings: {model: model, costs: confidence_costs, times: times}
  sample_paths:
    make: tables.theory:sample_paths
    settings: &problems {model: model, costs: confidence_costs}
    seeded: true
    simulated: true
  joint_distribution:
    make: tables.theory:joint_distribution
    settings: *problems
  regimes:
    make: tables.theory:regimes
    from: {cells: joint_distribution}
    settings: *problems
  simpler_versions:
    make: tables.theory:simpler_versions
    from: {cells: joint_distribution}
    settings: *problems
  regime_map:
    make: tables.theory:regime_map
    settings: {model: model, grid: regime_map}
  claims:
    make: tables.claims:claims
    from: {printed: resources/printed/rehak.tsv}
    settings: *problems
    seeded: true
  model_patterns:
    make: tables.model_patterns:model_patterns
    settings: {model: model, costs: confidence_costs.printed, simulation: simulation}
    seeded: true
    simulated: true
  patterns:
    make: tables.patterns:patterns
    from:
      model: model_patterns
      own: experiments/herregods/trials
      duds:
        - ../comay2023/experiments/1/trials
        - ../comay2023/experiments/2/trials
        - ../comay2023/experiments/3/trials
        - ../comay2023/experiments/4/trials
        - ../comay2023/experiments/5/trials
  predictions: &from_fits
    each: variant
    make: tables.predictions:distributions
    from:
      trials: "experiments/{experiment}/trials"
      fits: "experiments/{experiment}/{variant}/fits"
    settings: {replicates: prediction_replicates}
    models: true
    seeded: true
  fit_quality: {<<: *from_fits, make: "tables.predictions:fit_quality"}
  fitted_patterns: {<<: *from_fits, make: "tables.predictions:fitted_patterns", simulated: true}

figures:
  boundaries:
    make: figures.theory:boundaries
    from: &solution {curves: boundaries, paths: sample_paths, regimes: regimes}
    settings: {costs: confidence_costs.printed}
    caption: >-
      The optimal boundaries for the printed costs of confidence: in evidence, with four simulated
      trials, picked to span the decision times, whose decisions are dots (a, b), and in posterior
      SDs (c, d). Sampling goes on after a decision wherever the confidence boundary lies outside
      the decision boundary.
  three_intervals:
    make: figures.theory:three_intervals
    from: *solution
    settings: {cost: confidence_costs.three_intervals}
    caption: >-
      The conjectured case. The boundaries, with four simulated trials (a), and the gap between
      them (b). Where they cross twice, neither the fastest nor the slowest decisions have a second
      stage.
  regime_map:
    make: figures.theory:regime_map
    from: {grid: regime_map}
    settings: {decision_cost: model.decision_cost, costs: confidence_costs}
    caption: >-
      Which decisions have a second stage (a), and what share of all decisions they are (b), over
      the two costs, on logarithmic axes. The conjecture holds in the dark blue band of a.
  time_distributions:
    make: figures.theory:time_distributions
    from: {cells: joint_distribution}
    caption: >-
      The model's predictions, from the forward equation. Decision times (a), confidence times (b),
      their relation (c), and confidence (d). The curves of b start at the probability of a second
      stage.
  patterns:
    make: figures.people:patterns
    from: {table: patterns, fitted: experiments/herregods/main/fitted_patterns}
    caption: >-
      The 13 patterns in the model (a), in the experiment of Herregods et al. and the five with
      duds of Comay et al. (b), and in the models fitted to Herregods et al. (c). Numbers are mean
      correlations or differences in each source's own units, positive if they agree with the
      pattern; colours and stars give the t test across participants. In the model, time pressure
      raises the cost of deciding, and under "both" that of confidence too.
  model_comparison:
    make: figures.people:model_comparison
    from:
      fits: experiments/herregods/main/fits
      comparison: experiments/herregods/main/comparison
      quality: experiments/herregods/main/fit_quality
    caption: >-
      The optimal observer against one that samples for a fixed time, for the group (a) and each
      participant (b). How often each model fails a check of a distribution or of a rank
      correlation (c). The optimal observer's fitted costs under the two instructions (d).
  predictions:
    make: figures.people:predictions
    from: {curves: experiments/herregods/main/predictions}
    caption: >-
      Observed and predicted times, accuracy and ratings, pooled over participants. Predictions
      are simulated from each participant's fit. Quintiles in f are within participant and
      instructions.
  recovery:
    make: figures.people:recovery
    from:
      refits: experiments/herregods/main/recovery_fits
      parameters: experiments/herregods/main/parameter_recovery
      confusion: experiments/herregods/main/model_recovery
    caption: >-
      Parameters estimated from trials simulated at participants' fitted values, and in the last
      panel how often each model is chosen. Costs, the prior's scale and the rating delay and its
      spread are on logarithmic axes. parameter_recovery.csv also has the rating scale's parameters.
