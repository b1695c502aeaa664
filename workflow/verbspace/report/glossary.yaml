# What the report says of each built-in benchmark and model. A name with no entry takes that of its longest prefix.
benchmarks:
  gs2011: Does another verb fit this sense? As "pull" and "sketch" do or do not for "knight draws sword".
  gs2012: As gs2011, with an adjective on each noun.
  ks2014: How alike are two whole sentences, each of a subject, a verb and an object?
  ml2010-vo: How alike are two pairs of a verb and its object?
  relpron: Which noun does a relative clause describe? Used in tuning.
  semcor: Does a synonym of the verb's tagged sense beat one of another sense? Partly used in tuning.
  semcor-heldout: The part of semcor whose verbs were not used in tuning.
  semcor-tuning: The part of semcor that is used in tuning.
  semcor-wide: More clauses like semcor's. Used in tuning.
  coinco-test: Which verbs did people propose as substitutes in this sentence?
  coinco-dev: As coinco-test. Used in tuning.
  stsb-svo: How alike are two short sentences, most of them captions?
  stsb-svo-tuning: As stsb-svo. Used in tuning.
  simverb: How alike are two verbs, with no context? Used in tuning.
  sp10k-objects: How plausible is this object for this verb?
  sp10k-subjects: How plausible is this subject for this verb?
  dtfit: Is a likely event more plausible than an unlikely one?

metrics:
  rho_averaged: rank correlation with the mean rating; 0 is chance
  accuracy: share of right choices; .5 is chance
  map: mean average precision
  gap: generalised average precision

# By the folder of a model's class.
families:
  own: This project's models
  edelstein: "Edelstein and Reichart 2016: factorized PPMI"
  tsubaki: "Tsubaki et al. 2013: prototype projection"
  tensors: Verbs as matrices and tensors
  baselines: Baselines

models:
  verbspace: how the corpus uses each verb with such nouns
  verbspace-hybrid: verbspace, with a pretrained encoder
  sentence-encoder: a pretrained encoder alone
  verb-only: the verb's vector, with no context
  add: the sum of the word vectors
  add-weighted: a weighted sum of the word vectors
  multiply: the product of the word vectors
  multiply-weighted: a weighted product of the word vectors
  w2v-sum: the sum of the raw word vectors
  w2v-all: factorized, with cosines in place of PPMI
  factorized-concat: the nouns that the verb selects, roles side by side
  factorized-coor-mult: the nouns that the verb selects, roles multiplied
  factorized-mult-score: the nouns that the verb selects, each role scored apart
  cocomp-add: verb and object projected on each other, and added
  cocomp-multiply: verb and object projected on each other, and multiplied
  cocomp-pair-add: cocomp-add, with prototypes near this object
  cocomp-pair-multiply: cocomp-multiply, with prototypes near this object
  c-nlm: addition, with retrained verbs
  coc-nlm: cocomp-add, with retrained verbs
  coc-nlm-pair: cocomp-pair-add, with retrained verbs
  erk-pado: each word times the other's usual partners
  kronecker: the verb's vector as a matrix
  relational: the verb as the sum of its subject-object pairs
  copy-subject: the relational matrix, applied to the object
  copy-object: the relational matrix, applied to the subject
  frobenius: copy-subject and copy-object, combined
  van-de-cruys: a core tensor over latent noun factors
  low-rank-tensor: a small tensor fitted for each verb
  fulladd: a fitted linear map for each slot
  lexfunc: a fitted matrix for each verb
  fulllex: a fitted matrix for every word
  implicit-tensor: verb matrices trained to tell real clauses from false

endings:
  -bare: against the bare verb
  -composed: against the whole phrase

vectors:
  ppmi-svd: counts of nearby words, reduced by SVD
  skipgram: word2vec, trained on this corpus
  skipgram-centred: word2vec, less its mean vector
  googlenews-sample: ready-made word2vec vectors
  ppmi-counts: counts of nearby words, not reduced
  sds: ratios of nearby words' probabilities
  nlm: Collobert and Weston's neural language model
  nmf: non-negative factors of the counts
  none: no word vectors
