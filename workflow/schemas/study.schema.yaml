# The keys that every study may have. A study's own schema.yaml is merged into this one.
type: object
additionalProperties: false
properties:
  experiments:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties: {$ref: "#/$defs/experiment"}
  analyses:
    type: object
    additionalProperties: {$ref: "#/$defs/analysis"}
  fits:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties: {$ref: "#/$defs/fit"}
  largest_sample: {type: integer, minimum: 1}
  demo: {type: object}

$defs:
  name: {type: string, pattern: "^[A-Za-z0-9_-]+$"}
  names: {type: array, items: {type: string}, minItems: 1, uniqueItems: true}
  experiment_names: {type: array, items: {type: [string, integer]}, uniqueItems: true}
  seconds: {type: [number, "null"], minimum: 0}
  share: {type: [number, "null"], minimum: 0, maximum: 1}

  experiment:
    type: object
    additionalProperties: false
    properties:
      source: {type: string}
      files: {type: string}
      confidence_scale: {type: array, items: {type: number}, minItems: 2, maxItems: 2}
      exclude:
        type: object
        additionalProperties: false
        properties:
          min_rt: {$ref: "#/$defs/seconds"}
          max_rt: {$ref: "#/$defs/seconds"}
          min_confidence_rt: {$ref: "#/$defs/seconds"}
          max_confidence_rt: {$ref: "#/$defs/seconds"}
          rt_sd: &deviations {type: [number, "null"], exclusiveMinimum: 0}
          confidence_rt_sd: *deviations
          min_accuracy: {$ref: "#/$defs/share"}
          above_chance: {$ref: "#/$defs/share"}
          chance: {$ref: "#/$defs/share"}
          max_ceiling_share: {$ref: "#/$defs/share"}
          max_rating_share: {$ref: "#/$defs/share"}
          participants: {type: [object, "null"], additionalProperties: {type: string, minLength: 1}}

  analysis:
    type: object
    additionalProperties: false
    required: [measures, factors]
    properties:
      experiments: {$ref: "#/$defs/experiment_names"}
      measures: {$ref: "#/$defs/names"}
      factors: {$ref: "#/$defs/names"}
      where: {type: object, additionalProperties: {type: array, minItems: 1}}
      between: {type: array, items: {type: string}, uniqueItems: true}
      tukey: {type: array, items: {type: string}}
      tukey_error: {enum: [pooled, separate]}

  fit:
    type: object
    additionalProperties: false
    required: [family, models]
    properties:
      experiments: {$ref: "#/$defs/experiment_names"}
      family: {type: string}
      models: {$ref: "#/$defs/names"}
      options: {type: object, additionalProperties: false, properties: {}}
      reference: {type: [string, "null"]}
      search:
        type: object
        additionalProperties: false
        properties:
          random_starts: {type: integer, minimum: 0}
          borrowed_starts: {type: integer, minimum: 0}
          scan_points: {type: integer, minimum: 0}
      profile: {type: [boolean, array], items: {type: string}}
      group:
        type: [object, "null"]
        additionalProperties: {type: array, items: {type: string}, maxItems: 2, uniqueItems: true}
      figures: {type: array, items: {enum: [model_comparison, predictions, recovery, group_parameters]}}
      folds: {type: integer, minimum: 0, not: {const: 1}}
      seconds_per_participant: {type: number, exclusiveMinimum: 0}
      recovery:
        type: object
        additionalProperties: false
        required: [replicates]
        properties:
          replicates: {type: integer, minimum: 0}
          participants:
            type: [integer, "null", object]
            minimum: 1
            additionalProperties: {type: integer, minimum: 1}
          generating: {$ref: "#/$defs/names"}
