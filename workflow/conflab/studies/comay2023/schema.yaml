# The keys that this study adds to workflow/schemas/study.schema.yaml.
$defs:
  ratios: {type: array, minItems: 1, items: {type: number, exclusiveMinimum: 0, maximum: 1}}
  fit:
    properties:
      options:
        properties:
          assumed_extra_noise: {type: number, minimum: 0}
          fixed_dud_area: {type: [number, "null"], exclusiveMinimum: 0, maximum: 1}
          scoring: {enum: [first_mean, share_of_means]}
  experiment:
    required: [design]
    properties:
      design:
        type: object
        additionalProperties: false
        required: [task, alternatives, trials_per_cell]
        properties:
          task: {enum: [size, clouds]}
          difficulties: {$ref: "#/$defs/ratios"}
          dud_sizes: {$ref: "#/$defs/ratios"}
          distance_ratios: {type: array, minItems: 1, items: {type: number, minimum: 2}}
          alternatives: {type: array, minItems: 1, items: {enum: [2, 3, 4, 5]}}
          trials_per_cell: {type: integer, minimum: 1}
      simulate:
        type: object
        additionalProperties: false
        properties:
          participants: {type: integer, minimum: 4}
          dialect: {enum: [semicolons, commas, quoted]}
properties:
  weight_recovery:
    type: object
    additionalProperties: false
    properties:
      weights: {type: array, uniqueItems: true, items: {type: number, minimum: 0, maximum: 1}}
      replicates: {type: integer, minimum: 0}
  robustness:
    type: object
    additionalProperties: false
    properties:
      grid:
        type: object
        additionalProperties: false
        properties:
          min_rt: &times {type: array, maxItems: 8, items: {type: number, minimum: 0}}
          max_rt: *times
          min_accuracy: &shares {type: array, maxItems: 8, items: {type: number, minimum: 0, maximum: 1}}
          max_ceiling_share: *shares
      null_results: {$ref: "#/$defs/experiment_names"}
      equivalence_bounds: {type: array, items: {type: number, exclusiveMinimum: 0, maximum: 1}}
      task_contrasts:
        type: array
        items:
          type: object
          additionalProperties: false
          required: [size, clouds]
          properties:
            size: {$ref: "#/$defs/experiment_names", minItems: 1}
            clouds: {$ref: "#/$defs/experiment_names", minItems: 1}
