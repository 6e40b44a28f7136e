# The keys that this study adds to workflow/schemas/study.schema.yaml.
properties:
  dominance:
    type: object
    additionalProperties: false
    properties:
      permutations: {$ref: "#/$defs/draws"}
  context:
    type: object
    additionalProperties: false
    properties:
      alpha: {type: number, exclusiveMinimum: 0, maximum: 0.5}
      min_power: {type: number, minimum: 0, maximum: 1}
      replicates: {$ref: "#/$defs/replicates"}
  simulation:
    type: object
    additionalProperties: false
    properties:
      ratings: {type: integer, minimum: 4, maximum: 20, multipleOf: 2}
      sensitivities: {enum: [pure, mixed]}
      criteria_span: {$ref: "#/$defs/span"}
      criterion_noise: {$ref: "#/$defs/noise"}
      group_size: {type: integer, minimum: 1, maximum: 300}
      trials_per_block:
        type: object
        additionalProperties: false
        properties:
          1: &trials {type: integer, minimum: 16, maximum: 10000, multipleOf: 4}
          2: *trials
          3: *trials
  power:
    type: object
    additionalProperties: false
    properties:
      criteria_spans: {type: array, items: {$ref: "#/$defs/span"}}
      visible_gap: {type: number, exclusiveMinimum: 0, maximum: 1}
      replicates: {$ref: "#/$defs/replicates"}

$defs:
  draws: {type: integer, minimum: 99, maximum: 1000000}
  replicates: {type: integer, minimum: 99, maximum: 50000}
  span: {type: number, exclusiveMinimum: 0, maximum: 10}
  noise: {type: number, minimum: 0, maximum: 4}
  experiment:
    required: [layout]
    properties:
      layout: {enum: [recognition, categorization]}
      simulate:
        type: object
        additionalProperties: false
        properties:
          participants: {type: integer, minimum: 1}
          trials: {type: integer, minimum: 48}
  fit:
    properties:
      options:
        required: [ratings]
        properties:
          ratings: {type: integer, minimum: 2, maximum: 30}
          criterion_noise: {$ref: "#/$defs/noise"}
          blocks:
            type: object
            minProperties: 1
            additionalProperties:
              type: object
              additionalProperties: {type: number, exclusiveMinimum: 0}
