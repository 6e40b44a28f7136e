# The keys of a lab's study file that set up analyses. study_file.schema.yaml has the others.
properties:
  tukey: {type: array, items: {type: string}}
  tukey_error: {enum: [separate, pooled]}
  contrasts:  # lab/contrasts.py checks the rest, against the trials.
    type: object
    description: "a name for each, as in {cost: {compare: {load: [high, low]}}}"
    additionalProperties:
      type: object
      description: &contrast "each contrast a name and 'compare', as in {cost: {compare: {load: [high, low]}}}"
      additionalProperties: false
      required: [compare]
      properties:
        compare: {type: object, minProperties: 1, description: *contrast}
        at:
          type: object
          description: "factors with their levels, as in {group: patients}"
          additionalProperties: &some {type: array, minItems: 1, items: {type: string}}
        measures: *some
  subsets:
    type: object
    propertyNames: {not: {const: all_trials}}
    additionalProperties:
      type: object
      additionalProperties: &texts {type: array, minItems: 1, items: {type: string}}
  metacognition:
    type: object
    additionalProperties: false
    properties:
      by: {type: array, uniqueItems: true, items: {type: string}}
      bins: {type: integer, minimum: 2, maximum: 11}
      padding: {type: number, exclusiveMinimum: 0, maximum: 1}
      probabilities:
        # One value stands for a list of one, so `unknown` arrives as a list.
        type: array
        items: {type: [number, string]}
        if: {not: {const: [unknown]}}
        then:
          minItems: 2
          maxItems: 2
          items: {type: number, minimum: 0, maximum: 1, description: &ends "what the two ends mean, as in [0.5, 1], or unknown"}
          description: *ends
  models:  # A family may add keys, so they are checked when the fits are planned.
    type: object
    properties:
      names: {<<: *texts, uniqueItems: true}
      recovery:
        type: object
        additionalProperties: false
        properties:
          participants: {type: integer, minimum: 1}
          replicates: {type: integer, minimum: 0, maximum: 1000}
