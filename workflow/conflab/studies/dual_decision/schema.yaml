# The keys that this study adds to workflow/schemas/study.schema.yaml.
properties:
  recovery_by_trials:
    type: object
    additionalProperties: false
    properties:
      trials:
        type: array
        minItems: 1
        uniqueItems: true
        items: {type: integer, minimum: 20, maximum: 100000}
      replicates: {type: integer, minimum: 2}
      levels: {$ref: "#/$defs/strengths"}
      confidence_bias: {type: number, minimum: 0.02, maximum: 50}
      confidence_noise: {type: number, minimum: 0, maximum: 5}
  recovery_by_people:
    type: object
    additionalProperties: false
    properties:
      people: {type: array, minItems: 1, uniqueItems: true, items: {type: integer, minimum: 3}}
      trials: {type: array, minItems: 1, uniqueItems: true, items: {type: integer, minimum: 20}}
      groups: {type: integer, minimum: 1}
      pool: {type: integer, minimum: 3}
      spread: {type: number, minimum: 0}
  surface:
    type: object
    additionalProperties: false
    properties:
      strengths: {type: array, minItems: 2, maxItems: 2, items: {$ref: "#/$defs/positive"}}

$defs:
  positive: {type: number, exclusiveMinimum: 0}
  strengths: {type: array, minItems: 1, maxItems: 1000, items: {type: number, minimum: 0}}
  heading: {type: string, minLength: 1}
  code: {type: [string, number, boolean]}
  population:
    type: object
    additionalProperties: false
    required: [median]
    properties:
      median: {type: number, minimum: 0}
      spread: {type: number, minimum: 0, maximum: 3}
  positive_population:
    $ref: "#/$defs/population"
    properties: {median: {$ref: "#/$defs/positive"}}

  fit:
    properties:
      options: {properties: {lapse: {type: [boolean, number], minimum: 0, maximum: 0.5}}}

  experiment:
    required: [domain]
    dependentRequired: {files: [columns], columns: [files]}
    if: {not: {required: [files]}}
    then: {required: [simulate]}
    properties:
      domain: {enum: [perception, knowledge, mixed]}
      cohort: {type: [string, integer]}
      columns:
        type: object
        additionalProperties: false
        properties:
          participant: {$ref: "#/$defs/heading"}
          session: {$ref: "#/$defs/heading"}
          trial: {$ref: "#/$defs/heading"}
          decision: {$ref: "#/$defs/heading"}
          stimulus: {$ref: "#/$defs/heading"}
          stimulus_1: {$ref: "#/$defs/heading"}
          stimulus_2: {$ref: "#/$defs/heading"}
          left: {$ref: "#/$defs/heading"}
          left_1: {$ref: "#/$defs/heading"}
          left_2: {$ref: "#/$defs/heading"}
          right: {$ref: "#/$defs/heading"}
          right_1: {$ref: "#/$defs/heading"}
          right_2: {$ref: "#/$defs/heading"}
          response: {$ref: "#/$defs/heading"}
          response_1: {$ref: "#/$defs/heading"}
          response_2: {$ref: "#/$defs/heading"}
          correct: {$ref: "#/$defs/heading"}
          correct_1: {$ref: "#/$defs/heading"}
          correct_2: {$ref: "#/$defs/heading"}
      responses:
        type: object
        additionalProperties: false
        required: [left, right]
        properties:
          left: {$ref: "#/$defs/code"}
          right: {$ref: "#/$defs/code"}
      simulate:
        type: object
        additionalProperties: false
        required: [participants, trials, assumed]
        properties:
          participants: {type: integer, minimum: 1}
          trials: {type: integer, minimum: 20, maximum: 100000}
          levels: {$ref: "#/$defs/strengths"}
          jitter: {type: number, minimum: 0, maximum: 3}
          staircase:
            type: object
            additionalProperties: false
            required: [start, factor, down]
            properties:
              start: {$ref: "#/$defs/positive"}
              factor: {type: number, exclusiveMinimum: 1, maximum: 10}
              down: {type: integer, minimum: 1}
          assumed:
            type: object
            additionalProperties: false
            required: [sensory_noise, confidence_bias, confidence_noise]
            properties:
              sensory_noise: {$ref: "#/$defs/positive_population"}
              confidence_bias: {$ref: "#/$defs/positive_population"}
              confidence_noise: {$ref: "#/$defs/population"}
              lapse: {$ref: "#/$defs/share"}
