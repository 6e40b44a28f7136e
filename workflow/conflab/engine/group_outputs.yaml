# The table and the figure that shared code makes of a variant with the setting `group`, in the form
# of a study's outputs.yaml. A lab's are in lab/analyses/group_parameters.py.

tables:
  group_parameters:
    make: conflab.stats.group.parameters:group_parameters
    from:
      curves: &curves "experiments/{experiment}/{variant}/likelihood_curves"
      scales: &scales "experiments/{experiment}/{variant}/curve_scales"

figures:
  group_parameters:
    title: The group's parameters
    make: conflab.plots.group_parameters:group_sheet
    from:
      curves: *curves
      scales: *scales
      group: "experiments/{experiment}/{variant}/group_parameters"
    caption: >-
      Each grey line is one participant's log-likelihood, less its peak, at the best values of the
      model's other parameters. Above them is the group's median with its 95% credible interval.
