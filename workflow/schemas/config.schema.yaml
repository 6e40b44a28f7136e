type: object
additionalProperties: false
required: [data_mirrors, seed]
properties:
  data_mirrors: {type: array, items: {type: string}}
  seed: {type: integer}
  batch_size: {type: integer, minimum: 1}
  full_log: {type: boolean}
  node_timeout: {type: integer, minimum: 10}
  studies: {type: object, additionalProperties: false}  # One key for each file in config/studies.
