# The keys that this study adds to workflow/schemas/study.schema.yaml.
properties:
  model:
    type: object
    additionalProperties: false
    properties:
      decision_cost: {$ref: "#/$defs/positive"}
      noise: {$ref: "#/$defs/positive"}
      prior_scale: {$ref: "#/$defs/positive"}
      prior_mean: {type: number}
  confidence_costs:
    type: object
    additionalProperties: false
    properties:
      printed: {type: array, items: {$ref: "#/$defs/positive"}, minItems: 1, maxItems: 4, uniqueItems: true}
      three_intervals: {$ref: "#/$defs/positive"}
  times:
    type: object
    additionalProperties: false
    properties:
      last: {$ref: "#/$defs/positive"}
      points: {type: integer, minimum: 2, maximum: 100000}
  regime_map:
    type: object
    additionalProperties: false
    properties:
      decision_costs: {$ref: "#/$defs/range"}
      confidence_costs: {$ref: "#/$defs/range"}
      points: {type: integer, minimum: 2, maximum: 500}
  simulation:
    type: object
    additionalProperties: false
    properties:
      participants: {type: integer, minimum: 2}
      trials: {type: integer, minimum: 10}
      pressure: {type: number, exclusiveMinimum: 1}
  prediction_replicates: {type: integer, minimum: 1}
  fits:
    properties:
      main:
        properties:
          models: {items: {enum: [optimal, fixed_time, free_boundaries]}}
          # The figure of recovery and the test of the boundaries' shape need some.
          recovery: {properties: {replicates: {minimum: 1}}}

$defs:
  positive: {type: number, exclusiveMinimum: 0}
  range: {type: array, items: {$ref: "#/$defs/positive"}, minItems: 2, maxItems: 2, uniqueItems: true}
  experiment:
    required: [confidence_scale]
    properties:
      confidence_scale: {prefixItems: [{const: 1}, {type: integer, minimum: 2}]}
      simulate:
        type: object
        additionalProperties: false
        properties:
          participants: {type: integer, minimum: 2}
          trials_per_cell: {type: integer, minimum: 5}
  fit:
    required: [family, models, options]
    properties:
      models: {items: {enum: [optimal, fixed_time, free_boundaries, 2dsd, dynavite]}}
      options:
        required: [ratings, lapse_rate]
        properties:
          ratings: {type: integer, minimum: 2, maximum: 20}
          lapse_rate: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
          drift_variability: {type: boolean}
          practice: {type: boolean}
          delay_by_instruction: {type: boolean}
          delay_by_decision_time: {type: boolean}
          delay_by_rating: {type: boolean}
