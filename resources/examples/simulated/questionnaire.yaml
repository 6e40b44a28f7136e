# Simulated: 40 patients and 40 controls did two tasks, and filled in a questionnaire on anxiety.
# The report's hierarchical M-ratio should recover these true values of the log M-ratio:
#   mean                                          -0.25
#   group: patient − control                      -0.35
#   anxiety                                       -0.15
#   task: perception − memory                     -0.25
#   task: correlation of memory and perception    0.6
name: questionnaire
data: questionnaire_trials.csv
participants: questionnaire_people.csv  # has each person's group and anxiety
simulated: true
columns:
  participant: subject
  stimulus: stimulus
  response: response
  confidence: confidence
confidence_scale: [1, 4]
between: [group]
within: [task]
covariates: [anxiety]
difficulty: {column: strength, harder: lower}
models:
  names: [sdt]  # One model keeps the run short.
  recovery: {replicates: 0}
