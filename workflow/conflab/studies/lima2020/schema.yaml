# The keys that this study adds to workflow/schemas/study.schema.yaml.
$defs:
  fit:
    properties:
      options:
        required: [cloud_sd, ratings]
        properties:
          cloud_sd: {type: number, exclusiveMinimum: 0}
          ratings: {type: integer, minimum: 2}
          responses: {enum: [joint, confidence, choice]}
  experiment:
    properties:
      simulate:
        type: object
        additionalProperties: false
        properties:
          configurations: {type: array, minItems: 1, items: {enum: [1, 2, 3, 4, 5, 6, 7, 8]}}
          trials_each: {type: integer, minimum: 1}
          targets: {enum: [line, disc, categories]}
