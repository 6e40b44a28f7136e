# A study's outputs.yaml. docs/study-folder.md explains each key.
type: object
additionalProperties: false
properties:
  # What the report says of the study.
  title: &text {type: string}
  citation: *text
  order: {type: number}
  question: *text
  source: *text
  rests_on: *text
  lead_figure: *text
  background: *text
  methods: &texts {type: array, items: *text}
  labels:
    type: object
    additionalProperties: &texts_by_name {type: object, additionalProperties: *text}
  fit_figures:
    type: object
    additionalProperties: false
    properties:
      model_comparison: &words
        type: object
        additionalProperties: false
        properties: {title: *text, caption: *text}
      predictions: *words
      recovery: *words

  tables: &entries
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [make]
      properties:
        # The function, and its arguments.
        make: {type: string, pattern: "^[\\w.]+:\\w+$"}
        from: {type: object, additionalProperties: {type: [string, array], items: *text}}
        settings: *texts_by_name
        with: {type: object}
        raw_files: &flag {type: boolean}
        models: *flag
        seeded: *flag
        loads: *texts
        # Its jobs.
        each: {enum: [experiment, variant]}
        experiments: {type: array, items: {type: [string, integer]}}
        variants: *texts
        # What it holds.
        simulated: *flag
        trial_level: *flag
        title: *text
        caption: *text
        columns: *texts_by_name
        show: *flag
  figures: *entries
