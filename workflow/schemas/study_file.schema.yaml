# The keys of a lab's study file that describe its trials. docs/study-file.md explains every key.
type: object
additionalProperties: false
properties:
  name: {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9_-]{0,99}$",
         description: "letters, digits, _ and -"}
  data: &texts {type: array, minItems: 1, items: {type: string}}
  skip_files: *texts
  code: {type: string, pattern: "\\.py$", description: "one Python file, as in my_code.py"}
  sheet: {type: string}
  sources:
    type: array
    items:
      type: object
      additionalProperties: false
      required: [file, url, sha256]
      properties:
        file: {type: string}
        url: {type: string, pattern: "^https?://[^/\\s]\\S*$", description: "an address that starts with https://"}
        sha256: {type: string, pattern: "^[0-9a-fA-F]{64}$", description: "the 64 characters that sha256sum prints"}
        credit: {type: string}
        licence: {type: string}
  wide: {type: boolean}
  participants:
    type: object
    additionalProperties: false
    properties: {file: {type: string}, column: {type: string}, sheet: {type: string}}
  same_id:
    type: [string, object]
    if: {type: object}
    else: &same_id {enum: [one_person, several_people, one_per_folder]}
    additionalProperties: *same_id
  simulated: {type: boolean}
  columns:
    type: object
    additionalProperties: false
    properties:
      participant: &heading {type: string, minLength: 1}
      confidence: &column
        type: [string, object]
        additionalProperties: false
        required: [column, from]
        properties:
          column: *heading
          earlier: {type: boolean}
          from: &filter {type: object, additionalProperties: *texts}
      correct: *column
      stimulus: *column
      response: *column
      decision_rt: *column
      confidence_rt: *column
  answers: *texts
  rt_unit: &units
    type: [string, object]
    if: {type: object}
    else: &unit {enum: [s, ms]}
    additionalProperties: false
    properties: {decision_rt: *unit, confidence_rt: *unit}
  confidence_scale: &range
    {type: array, items: {type: number}, minItems: 2, maxItems: 2,
     description: "the two ends, as in [1, 4]"}
  confidence_direction: {enum: [higher, lower, bipolar]}
  confidence_ends:
    {<<: *texts, minItems: 2, maxItems: 2, uniqueItems: true,
     description: "the answers at the low and the high end, as in [new, old]"}
  confidence_cuts:
    {type: array, items: {type: number}, minItems: 1, maxItems: 10,
     description: "up to 10 cut points, as in [25, 50, 75]"}
  exceptions:
    type: array
    items:
      type: object
      additionalProperties: false
      description: "which trials and what differs, as in [{participants: [P4], rt_unit: ms}]"
      minProperties: 2
      properties:
        files: *texts
        participants: *texts
        where: *filter
        rt_unit: *units
        confidence_scale: *range
        confidence_direction: {enum: [higher, lower]}
  derive:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [column]
      dependentRequired: {split: [part], part: [split], period: [minus]}
      properties:
        column: *heading
        split: {type: string}
        part: {type: integer, not: {const: 0}, description: "its number from 1, or -1 for the last"}
        bins: {type: integer, minimum: 2, maximum: 100}
        cuts: {type: array, items: {type: number}, minItems: 1, maxItems: 99}
        labels: {<<: *texts, uniqueItems: true}
        minus: *heading
        period: {type: number, exclusiveMinimum: 0}
  within: &factors {type: array, items: *heading, uniqueItems: true}
  between: *factors
  measures: *factors
  covariates: *factors
  levels: {type: object, additionalProperties: *texts}
  keep: *filter
  drop: *filter
  no_response: {<<: *filter, type: [object, string], if: {type: object}, else: {enum: [none]}}
  fill_down: *factors
  missing: {type: [array, object], items: {type: string}, additionalProperties: *texts}
  recode:
    type: object
    additionalProperties: {type: object, additionalProperties: {type: string}}
  exclude:
    type: object
    additionalProperties: false
    properties:
      min_rt: &seconds {type: number, minimum: 0}
      max_rt: *seconds
      min_accuracy: &share {type: number, minimum: 0, maximum: 1, description: a share from 0 to 1}
      max_ceiling_share: *share
      max_rating_share: *share
      min_confidence_rt: *seconds
      max_confidence_rt: *seconds
      rt_sd: &deviations {type: number, exclusiveMinimum: 0, description: a number of SDs}
      confidence_rt_sd: *deviations
      above_chance:
        {type: number, exclusiveMinimum: 0, maximum: 0.5, description: "the test's level, as in 0.05"}
      chance: {<<: *share, exclusiveMinimum: 0, exclusiveMaximum: 1}
      participants:
        type: object
        description: "each one's reason, as in {P3: fell asleep}"
        additionalProperties: {type: string, minLength: 1, description: a reason}

  difficulty:
    type: object
    additionalProperties: false
    required: [column, harder]
    properties:
      column: *heading
      harder: {enum: [higher, lower]}
  time_pressure:
    type: object
    additionalProperties: false
    required: [column, pressed]
    properties:
      column: *heading
      pressed: *texts
  context:
    type: object
    additionalProperties: false
    required: [block]
    properties:
      block: *heading
      strength: *heading
      reference: {type: string}

  options:
    type: object
    additionalProperties: false
    dependentRequired: {positions: [target, spread]}
    properties:
      values: {<<: *factors, minItems: 2, maxItems: 5, description: two to five columns}
      best: {enum: [largest, smallest]}
      noise: {enum: [constant, proportional]}
      positions:
        type: array
        minItems: 2
        maxItems: 3
        description: "two or three options, as in [[x1, y1], [x2, y2]]"
        items: &point {<<: *factors, minItems: 1, maxItems: 2}
      target: *point
      spread: {type: [number, string], exclusiveMinimum: 0}
      count: *heading
      choice: *heading
      errors: {enum: [runner_up]}
  dual_decision:
    type: object
    additionalProperties: false
    required: [columns]
    properties:
      columns: {type: object, additionalProperties: *heading}
      responses:
        type: object
        additionalProperties: false
        required: [left, right]
        properties: {left: {type: string}, right: {type: string}}
      lapse: {type: boolean}
