$schema: https://json-schema.org/draft/2020-12/schema
description: The configuration after overlays are merged into config/config.yaml.
$defs:
  count: {type: integer, minimum: 1}
  count_or_auto: {anyOf: [{$ref: "#/$defs/count"}, {const: auto}]}
  share: {type: number, exclusiveMinimum: 0, maximum: 1}
  text: {type: string, minLength: 1}
  path: {type: [string, "null"], minLength: 1}
  name: {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9_-]*$"}
  names: {type: array, items: {$ref: "#/$defs/name"}}
  view: {enum: [surface, direct, logical]}
type: object
additionalProperties: false
properties:
  output: {$ref: "#/$defs/text"}
  store: {type: [string, "null"], pattern: "^[^{}]+$"}
  corpus:
    type: array
    minItems: 1
    items:
      type: object
      additionalProperties: false
      oneOf: [{required: [path]}, {required: [url]}, {required: [builtin]}]
      properties:
        path: {$ref: "#/$defs/text"}
        url: {type: string, pattern: "^https?://"}
        parts: {$ref: "#/$defs/count"}
        builtin: {const: demo}
        format: {enum: [auto, text, jsonl, parquet, wikiextractor, conllu, conllx, ukwac]}
        encoding: {$ref: "#/$defs/text"}
        layout: {enum: [auto, lines, paragraphs]}
        text_column: {$ref: "#/$defs/text"}
  corpus_fraction: {$ref: "#/$defs/share"}
  shard_words: {type: integer, minimum: 100, maximum: 20000000}
  language: {type: string, pattern: "^[a-z]{2,3}(-[a-z]+)?$"}
  offline: {type: boolean}
  encoder: {$ref: "#/$defs/text"}
  papers: {type: boolean}
  tuning: {type: boolean}
  data_folders: {type: array, items: {$ref: "#/$defs/text"}}
  phrases: {type: array, items: {$ref: "#/$defs/text"}}
  resamples: {type: integer, minimum: 20, maximum: 100000}
  parser:
    type: object
    additionalProperties: false
    properties:
      backend: {enum: [auto, spacy, stanza]}
      model: {$ref: "#/$defs/text"}
      fast: {type: boolean}
      gpu: {type: boolean}
      folder: {$ref: "#/$defs/path"}
  words:
    type: object
    additionalProperties: false
    properties:
      split_classes: {type: boolean}
      spelling: {type: object, propertyNames: {type: string}, additionalProperties: {$ref: "#/$defs/text"}}
  ppmi:
    type: object
    additionalProperties: false
    properties:
      view: {$ref: "#/$defs/view"}
      min_count: {$ref: "#/$defs/count_or_auto"}
      verb_probability: {enum: [pairs, tokens]}
      margins: {enum: [after_cut, before_cut]}
  prototypes:
    type: object
    additionalProperties: false
    properties:
      view: {$ref: "#/$defs/view"}
      m: {type: integer, minimum: 1, maximum: 200}
      candidates: {type: integer, minimum: 1, maximum: 5000}
      nearest_to: {enum: [centroid, verb]}
      energy: {$ref: "#/$defs/share"}
      energy_of: {enum: [values, squares]}
      projector: {enum: [weighted, orthogonal]}
      unit_vectors: {type: boolean}
  contexts:
    type: object
    additionalProperties: false
    properties:
      verbs: {type: integer, minimum: 1, maximum: 30000}
      phrases_per_verb: {$ref: "#/$defs/count"}
  vectors:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        enabled: {type: boolean}
        method: {$ref: "#/$defs/name"}
        stream: {enum: [content, all]}
        min_count: {$ref: "#/$defs/count_or_auto"}
        max_words: {type: integer, minimum: 2, maximum: 5000000}
        dimensions: {type: integer, minimum: 1, maximum: 2000}
        window: {type: integer, minimum: 1, maximum: 100}
        contexts: {type: integer, minimum: 2, maximum: 100000}
        smoothing: {$ref: "#/$defs/share"}
        negatives: {$ref: "#/$defs/count"}
        sample: {type: number, minimum: 0, maximum: 1}
        epochs: {$ref: "#/$defs/count_or_auto"}
        workers: {$ref: "#/$defs/count"}
        seed: {type: integer, minimum: 0}
        hidden: {$ref: "#/$defs/count"}
        rate: {type: number, exclusiveMinimum: 0}
        corrupt: {enum: [last, middle]}
        round_examples: {$ref: "#/$defs/count"}
        max_rounds: {$ref: "#/$defs/count"}
        patience: {$ref: "#/$defs/count"}
        path: {$ref: "#/$defs/path"}
        format: {enum: [auto, text, binary]}
        encoding: {$ref: "#/$defs/text"}
  models:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [module]
      properties:
        enabled: {type: boolean}
        module: {type: string, pattern: "^[a-z_]+$"}
        inputs:
          type: array
          items: {enum: [ppmi, prototypes, logical, transitive, triples, adjuncts, contexts, tensor, encoder, fitted]}
        options: {type: object}
        landmark: {enum: [composed, bare]}
        vectors: {$ref: "#/$defs/names"}
  benchmarks:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties:
      type: object
      additionalProperties: false
      oneOf: [{required: [path]}, {required: [file, sha256]}]
      properties:
        enabled: {type: boolean}
        path: {$ref: "#/$defs/text"}
        file: {type: string, pattern: "^[^/]+$"}
        sha256: {type: string, pattern: "^[0-9a-f]{64}$"}
        url: {type: string, pattern: "^https?://"}
        builtin: {const: semcor}
        split: {enum: [tuning, heldout]}
        language: {$ref: "#/$defs/text"}
        encoding: {$ref: "#/$defs/text"}
        store_vectors: {type: boolean}
        columns:
          type: object
          additionalProperties: {$ref: "#/$defs/text"}
          required: [rating]
          propertyNames:
            enum: [subject1, verb1, object1, subject_modifier1, object_modifier1, phrase1,
                   subject2, verb2, object2, subject_modifier2, object_modifier2, phrase2,
                   landmark, rating, rater]
  sweeps:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [setting, values, models, vectors]
      properties:
        enabled: {type: boolean}
        setting: {type: string, pattern: "^(corpus_fraction$|(words|ppmi|prototypes|contexts|vectors|options)\\.)"}
        values: {type: array, minItems: 1, uniqueItems: true, items: {type: [string, number, boolean]}}
        models: {$ref: "#/$defs/names"}
        vectors: {$ref: "#/$defs/names"}
  sweep_benchmarks: {$ref: "#/$defs/names"}
