# Written by `./run python -m verbspace.runtime.schema`.
$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  BenchmarkEntry:
    additionalProperties: false
    description: 'The user''s own, by `path`, or a published one, by `file` and `sha256`.


      A published one that is no table of rated pairs names its `format`, and may have `more_files`.'
    properties:
      enabled: {default: true, type: boolean}
      path:
        anyOf:
        - {minLength: 1, type: string}
        - {type: 'null'}
        default: null
      file:
        anyOf:
        - {pattern: '^[^/]+$', type: string}
        - {type: 'null'}
        default: null
      sha256:
        anyOf:
        - {pattern: '^[0-9a-f]{64}$', type: string}
        - {type: 'null'}
        default: null
      url:
        anyOf:
        - {pattern: '^https?://', type: string}
        - {type: 'null'}
        default: null
      more_files:
        items: {$ref: '#/$defs/PublishedFile'}
        type: array
      format:
        anyOf:
        - enum: [coinco, stsb, sp10k-objects, sp10k-subjects, dtfit, simverb]
          type: string
        - {type: 'null'}
        default: null
      builtin:
        anyOf:
        - enum: [semcor, semcor-wide]
          type: string
        - {type: 'null'}
        default: null
      split:
        anyOf:
        - enum: [tuning, heldout]
          type: string
        - {type: 'null'}
        default: null
      language:
        anyOf:
        - {pattern: '^[a-z]{2,3}(-[a-z]+)?$', type: string}
        - {type: 'null'}
        default: null
      encoding: {default: utf-8, minLength: 1, type: string}
      store_vectors: {default: true, type: boolean}
      columns:
        anyOf:
        - additionalProperties: {minLength: 1, type: string}
          propertyNames:
            enum: [subject1, verb1, object1, subject_modifier1, object_modifier1, preposition1, oblique1, negation1, subject2,
              verb2, object2, subject_modifier2, object_modifier2, preposition2, oblique2, negation2, phrase1, phrase2, landmark,
              rating, rater]
          type: object
        - {type: 'null'}
        default: null
    title: BenchmarkEntry
    type: object
  Centred:
    additionalProperties: false
    description: The set that `of` names, less its mean.
    properties:
      enabled: {default: true, type: boolean}
      method: {const: centred, type: string}
      of: {pattern: '^[A-Za-z0-9][A-Za-z0-9_-]*$', type: string}
    title: Centred
    type: object
  ContextSettings:
    additionalProperties: false
    properties:
      verbs: {maximum: 30000, minimum: 1, type: integer}
      phrases_per_verb: {minimum: 1, type: integer}
      triples_per_verb: {default: 1, minimum: 1, type: integer}
    title: ContextSettings
    type: object
  CorpusEntry:
    additionalProperties: false
    description: A file, folder or glob; an address; or the demo corpus.
    properties:
      path:
        anyOf:
        - {minLength: 1, type: string}
        - {type: 'null'}
        default: null
      url:
        anyOf:
        - {pattern: '^https?://', type: string}
        - {type: 'null'}
        default: null
      parts:
        anyOf:
        - {minimum: 1, type: integer}
        - {type: 'null'}
        default: null
      builtin:
        anyOf:
        - {const: demo, type: string}
        - {type: 'null'}
        default: null
      format:
        default: auto
        enum: [auto, text, json, jsonl, csv, tsv, xlsx, parquet, conllu, conllx, ukwac, vertical, wikiextractor]
        type: string
      encoding: {default: auto, minLength: 1, type: string}
      layout:
        default: auto
        enum: [auto, lines, paragraphs]
        type: string
      text_column: {default: text, minLength: 1, type: string}
      check_language: {default: true, type: boolean}
    title: CorpusEntry
    type: object
  GoogleNews:
    additionalProperties: false
    properties:
      enabled: {default: true, type: boolean}
      method: {const: googlenews, type: string}
      max_words: {maximum: 5000000, minimum: 2, type: integer}
    title: GoogleNews
    type: object
  Loaded:
    additionalProperties: false
    properties:
      enabled: {default: true, type: boolean}
      method: {const: load, type: string}
      path:
        anyOf:
        - {minLength: 1, type: string}
        - {type: 'null'}
      format:
        enum: [auto, text, binary]
        type: string
      encoding: {minLength: 1, type: string}
      max_words: {maximum: 5000000, minimum: 2, type: integer}
    title: Loaded
    type: object
  ModelEntry:
    additionalProperties: false
    description: '`module` is an import path. With no `vectors`, the model runs on every enabled set.'
    properties:
      module: {minLength: 1, type: string}
      options: {additionalProperties: true, type: object}
      landmark:
        default: composed
        enum: [composed, bare]
        type: string
      enabled: {default: true, type: boolean}
      vectors:
        items: {pattern: '^[A-Za-z0-9][A-Za-z0-9_-]*$', type: string}
        type: array
      scores: {type: string}
      encoding: {type: string}
    title: ModelEntry
    type: object
  Nlm:
    additionalProperties: false
    properties:
      enabled: {default: true, type: boolean}
      stream:
        enum: [content, all]
        type: string
      min_count:
        anyOf:
        - {minimum: 1, type: integer}
        - {const: auto, type: string}
      max_words: {maximum: 5000000, minimum: 2, type: integer}
      window: {maximum: 100, minimum: 1, type: integer}
      method: {const: nlm, type: string}
      dimensions: {maximum: 2000, minimum: 1, type: integer}
      hidden: {minimum: 1, type: integer}
      rate: {exclusiveMinimum: 0, type: number}
      corrupt:
        enum: [last, middle]
        type: string
      corruptions: {default: 1, maximum: 100, minimum: 1, type: integer}
      sample: {maximum: 1, minimum: 0, type: number}
      round_examples: {minimum: 1, type: integer}
      max_rounds: {minimum: 1, type: integer}
      patience: {minimum: 1, type: integer}
      seed: {minimum: 0, type: integer}
    title: Nlm
    type: object
  Nmf:
    additionalProperties: false
    properties:
      enabled: {default: true, type: boolean}
      stream:
        enum: [content, all]
        type: string
      min_count:
        anyOf:
        - {minimum: 1, type: integer}
        - {const: auto, type: string}
      max_words: {maximum: 5000000, minimum: 2, type: integer}
      window: {maximum: 100, minimum: 1, type: integer}
      method: {const: nmf, type: string}
      dimensions: {maximum: 2000, minimum: 1, type: integer}
      contexts: {maximum: 100000, minimum: 2, type: integer}
      epochs: {minimum: 1, type: integer}
      seed: {minimum: 0, type: integer}
    title: Nmf
    type: object
  ParserSettings:
    additionalProperties: false
    description: '`backend` is `auto`, `spacy`, `stanza`, or the import path of a Parser.'
    properties:
      backend: {minLength: 1, type: string}
      model: {minLength: 1, type: string}
      fast: {type: boolean}
      gpu: {type: boolean}
      folder:
        anyOf:
        - {minLength: 1, type: string}
        - {type: 'null'}
    title: ParserSettings
    type: object
  Ppmi:
    additionalProperties: false
    properties:
      enabled: {default: true, type: boolean}
      stream:
        enum: [content, all]
        type: string
      min_count:
        anyOf:
        - {minimum: 1, type: integer}
        - {const: auto, type: string}
      max_words: {maximum: 5000000, minimum: 2, type: integer}
      window: {maximum: 100, minimum: 1, type: integer}
      method: {const: ppmi, type: string}
      contexts: {maximum: 100000, minimum: 2, type: integer}
    title: Ppmi
    type: object
  PpmiSettings:
    additionalProperties: false
    properties:
      view:
        enum: [surface, direct, logical]
        type: string
      min_count:
        anyOf:
        - {minimum: 1, type: integer}
        - {const: auto, type: string}
      verb_probability:
        enum: [pairs, tokens]
        type: string
      margins:
        enum: [after_cut, before_cut]
        type: string
      names: {default: true, type: boolean}
    title: PpmiSettings
    type: object
  PpmiSvd:
    additionalProperties: false
    properties:
      enabled: {default: true, type: boolean}
      stream:
        enum: [content, all]
        type: string
      min_count:
        anyOf:
        - {minimum: 1, type: integer}
        - {const: auto, type: string}
      max_words: {maximum: 5000000, minimum: 2, type: integer}
      window: {maximum: 100, minimum: 1, type: integer}
      method: {const: ppmi-svd, type: string}
      dimensions: {maximum: 2000, minimum: 1, type: integer}
      contexts: {maximum: 100000, minimum: 2, type: integer}
      smoothing: {exclusiveMinimum: 0, maximum: 1, type: number}
      seed: {minimum: 0, type: integer}
    title: PpmiSvd
    type: object
  PrototypeSettings:
    additionalProperties: false
    properties:
      view:
        enum: [surface, direct, logical]
        type: string
      m: {maximum: 200, minimum: 1, type: integer}
      candidates: {maximum: 5000, minimum: 1, type: integer}
      nearest_to:
        enum: [centroid, verb]
        type: string
      energy: {exclusiveMinimum: 0, maximum: 1, type: number}
      energy_of:
        enum: [values, squares]
        type: string
      projector:
        enum: [weighted, orthogonal]
        type: string
      unit_vectors: {type: boolean}
    title: PrototypeSettings
    type: object
  PublishedFile:
    additionalProperties: false
    properties:
      file: {pattern: '^[^/]+$', type: string}
      sha256: {pattern: '^[0-9a-f]{64}$', type: string}
      url:
        anyOf:
        - {pattern: '^https?://', type: string}
        - {type: 'null'}
        default: null
    title: PublishedFile
    type: object
  Sds:
    additionalProperties: false
    properties:
      enabled: {default: true, type: boolean}
      stream:
        enum: [content, all]
        type: string
      min_count:
        anyOf:
        - {minimum: 1, type: integer}
        - {const: auto, type: string}
      max_words: {maximum: 5000000, minimum: 2, type: integer}
      window: {maximum: 100, minimum: 1, type: integer}
      method: {const: sds, type: string}
      contexts: {maximum: 100000, minimum: 2, type: integer}
    title: Sds
    type: object
  Skipgram:
    additionalProperties: false
    properties:
      enabled: {default: true, type: boolean}
      stream:
        enum: [content, all]
        type: string
      min_count:
        anyOf:
        - {minimum: 1, type: integer}
        - {const: auto, type: string}
      max_words: {maximum: 5000000, minimum: 2, type: integer}
      window: {maximum: 100, minimum: 1, type: integer}
      method: {const: skipgram, type: string}
      dimensions: {maximum: 2000, minimum: 1, type: integer}
      negatives: {minimum: 1, type: integer}
      sample: {maximum: 1, minimum: 0, type: number}
      epochs:
        anyOf:
        - {minimum: 1, type: integer}
        - {const: auto, type: string}
      workers: {minimum: 1, type: integer}
      seed: {minimum: 0, type: integer}
    title: Skipgram
    type: object
  SweepEntry:
    additionalProperties: false
    properties:
      enabled: {default: true, type: boolean}
      setting: {pattern: ^(corpus_fraction$|(words|ppmi|prototypes|contexts|vectors|options)\.), type: string}
      values:
        items:
          anyOf:
          - {type: boolean}
          - {type: integer}
          - {type: number}
          - {type: string}
        minItems: 1
        type: array
      models:
        items: {pattern: '^[A-Za-z0-9][A-Za-z0-9_-]*$', type: string}
        type: array
      vectors:
        items: {pattern: '^[A-Za-z0-9][A-Za-z0-9_-]*$', type: string}
        type: array
    title: SweepEntry
    type: object
  WordSettings:
    additionalProperties: false
    properties:
      split_classes: {type: boolean}
      spelling:
        additionalProperties: {minLength: 1, type: string}
        type: object
      names:
        default: head
        enum: [head, class]
        type: string
    title: WordSettings
    type: object
additionalProperties: false
description: docs/configuration.md says what each key does.
properties:
  output: {minLength: 1, type: string}
  store:
    anyOf:
    - {minLength: 1, type: string}
    - {type: 'null'}
  corpus:
    anyOf:
    - &id001
      anyOf:
      - {type: string}
      - {$ref: '#/$defs/CorpusEntry'}
    - type: array
      minItems: 1
      items: *id001
  corpus_fraction: {exclusiveMinimum: 0, maximum: 1, type: number}
  shard_words: {maximum: 20000000, minimum: 100, type: integer}
  language: {pattern: '^[a-z]{2,3}(-[a-z]+)?$', type: string}
  offline: {type: boolean}
  data_folders:
    items: {minLength: 1, type: string}
    type: array
  phrases:
    items: {minLength: 1, type: string}
    type: array
  resamples: {maximum: 100000, minimum: 20, type: integer}
  encoder: {minLength: 1, type: string}
  wordnet: {default: true, type: boolean}
  explorer: {default: true, type: boolean}
  benchmark_table:
    anyOf:
    - {type: boolean}
    - {const: auto, type: string}
    default: true
  parser: {$ref: '#/$defs/ParserSettings'}
  words: {$ref: '#/$defs/WordSettings'}
  ppmi: {$ref: '#/$defs/PpmiSettings'}
  prototypes: {$ref: '#/$defs/PrototypeSettings'}
  contexts: {$ref: '#/$defs/ContextSettings'}
  vectors:
    anyOf:
    - type: object
      patternProperties:
        ^[A-Za-z0-9][A-Za-z0-9_-]*$:
          anyOf:
          - {type: boolean}
          - anyOf:
            - {$ref: '#/$defs/PpmiSvd'}
            - {$ref: '#/$defs/Skipgram'}
            - {$ref: '#/$defs/Sds'}
            - {$ref: '#/$defs/Ppmi'}
            - {$ref: '#/$defs/Nlm'}
            - {$ref: '#/$defs/Nmf'}
            - {$ref: '#/$defs/Loaded'}
            - {$ref: '#/$defs/GoogleNews'}
            - {$ref: '#/$defs/Centred'}
      additionalProperties: false
    - type: array
      items: {type: string}
  models:
    anyOf:
    - type: object
      patternProperties:
        ^[A-Za-z0-9][A-Za-z0-9_-]*$:
          anyOf:
          - {type: boolean}
          - {$ref: '#/$defs/ModelEntry'}
      additionalProperties: false
    - type: array
      items: {type: string}
  benchmarks:
    anyOf:
    - type: object
      patternProperties:
        ^[A-Za-z0-9][A-Za-z0-9_-]*$:
          anyOf:
          - {type: boolean}
          - {$ref: '#/$defs/BenchmarkEntry'}
      additionalProperties: false
    - type: array
      items: {type: string}
  papers: {type: boolean}
  tuning: {type: boolean}
  sweeps:
    anyOf:
    - type: object
      patternProperties:
        ^[A-Za-z0-9][A-Za-z0-9_-]*$:
          anyOf:
          - {type: boolean}
          - {$ref: '#/$defs/SweepEntry'}
      additionalProperties: false
    - type: array
      items: {type: string}
  sweep_benchmarks:
    items: {pattern: '^[A-Za-z0-9][A-Za-z0-9_-]*$', type: string}
    type: array
title: Settings
type: object
