# Simulated: the longest of two or three lines, rated by the rule `difference`.
name: lines
data: lines.csv
simulated: true
columns:
  participant: subject
  confidence: confidence
confidence_scale: [0, 100]
within: [lines]
options:
  values: [length1, length2, length3]  # empty where a line was not shown
  choice: chosen                       # 1, 2 or 3
models:
  names: [max, difference, entropy]
