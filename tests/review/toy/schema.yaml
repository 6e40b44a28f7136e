$defs:
  experiment:
    properties: {factor: {type: string}, levels: {type: array}, participants: {type: array}}
