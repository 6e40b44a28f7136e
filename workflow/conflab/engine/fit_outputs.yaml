# The tables and figures that shared code makes of any variant, in the form of a study's outputs.yaml.

tables:
  models:
    make: conflab.fitting.summaries:describe_models
    from: {fits: &fits "experiments/{experiment}/{variant}/fits"}
    models: true
    caption: What each fitted model assumes.
  fit_summaries:
    make: conflab.fitting.summaries:fit_summaries
    from: {trials: "experiments/{experiment}/trials", fits: *fits}
    models: true
    seeded: true
    caption: >-
      Summaries of the data, and the same summaries of each fitted model's simulated responses to the
      same trials. Means and standard errors across the participants whom every model fitted.

figures:
  model_comparison:
    title: The models compared
    make: conflab.plots.models:comparison
    from:
      table: "experiments/{experiment}/{variant}/comparison"
      models: &models "experiments/{experiment}/{variant}/models"
    caption: >-
      AIC summed over participants, less the reference model's, with 95%
      intervals (a); lower is better. How many participants each model fits best (b).
  predictions:
    title: The data and the models' predictions
    make: conflab.plots.models:predictions
    from: {summaries: "experiments/{experiment}/{variant}/fit_summaries", models: *models}
    caption: >-
      Points are the data: means and standard errors across participants. Lines
      are the same summaries of each model, simulated on each participant's trials at their
      estimates. A measure with many values is binned, and a histogram's end bins hold all beyond
      them. Confidence is on the models' scale: ratings from 1, or a share of a slider.
  recovery:
    title: Recovery of parameters and models
    make: conflab.plots.models:recovery
    from:
      shares: "experiments/{experiment}/{variant}/model_recovery"
      refits: "experiments/{experiment}/{variant}/recovery_fits"
      parameters: "experiments/{experiment}/{variant}/parameter_recovery"
      models: *models
    caption: >-
      Fitted participants were simulated on their own trials and fitted again.
      Estimates against true values under the generating model, for up to 16 parameters; the table
      of parameter recovery has all. The last panel shows how often each model wins, with 95%
      intervals, if several were fitted.
