# Columns, counted from 0. A file may have more.
columns:
  conllu: {id: 0, form: 1, lemma: 2, upos: 3, tag: 4, head: 6, label: 7, misc: 9}
  conllx: {id: 0, form: 1, lemma: 2, upos: 3, tag: 4, head: 6, label: 7}
  ukwac: {form: 0, lemma: 1, upos: 2, tag: 2, id: 3, head: 4, label: 5}

# Each universal word class, and the Penn, TreeTagger, STTS and UD 1 tags that stand for it.
classes:
  NOUN: NN NNS N
  PROPN: NNP NNPS NP NPS NE
  PRON: PRP PP WP PPER PRF PRELS PDS PIS PWS
  VERB: >-
    V VB VBD VBG VBN VBP VBZ VH VHD VHG VHN VHP VHZ VV VVD VVG VVN VVP VVZ
    VVFIN VVINF VVIZU VVPP VVIMP
  AUX: MD VAFIN VAINF VAPP VMFIN VMINF
  ADJ: JJ JJR JJS ADJA ADJD
  ADV: RB RBR RBS WRB
  ADP: IN TO RP APPR APPRART APPO PTKVZ
  DET: DT PDT WDT PRP$ PP$ WP$ ART
  NUM: CD CARD
  CCONJ: CC CONJ KON
  SCONJ: IN/that KOUS
  PART: POS PRT PTKZU
  INTJ: UH
  SYM: "$ #"
  PUNCT: |-
    SENT . , : ( ) -LRB- -RRB- HYPH `` '' " $. $, $(
  X: FW
