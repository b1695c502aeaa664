# English forms whose lemma spaCy's tables get wrong, and that no rule in lemmas.py mends.
lemma_of_form:
  taxes: tax
  bases: base
  uses: use
  doses: dose
  senses: sense
  corpses: corpse
  reverses: reverse
  vases: vase
  ellipses: ellipse
  synapses: synapse
  motives: motive
  graves: grave
  comics: comic
  cookies: cookie
  hippies: hippie
  dies: die
  guilders: guilder
  monies: money
  buses: bus
  gases: gas
  pluses: plus
  installed: install
  installing: install
  fulfilled: fulfill
  fulfilling: fulfill
  enrolled: enroll
  enrolling: enroll
  distilled: distill
  appalled: appall
  premiered: premiere
  routed: route
  routing: route
  bathed: bathe
  bathing: bathe
  tinged: tinge
  singed: singe
  singing: sing
  swinging: swing
  these: this
  those: that
  ca: can
  wo: will
  sha: shall
  "'ll": will
  nt: not

# These hold for the noun alone: the verb in "she leaves" is `leave`.
lemma_of_noun:
  leaves: leaf
  masses: mass
  ashes: ash
  lenses: lens
  crosses: cross
  marches: march
  bunches: bunch
  pinches: pinch
  annexes: annex
  saxes: sax
  grannies: granny

# Nouns that only look inflected.
unchanged_nouns: >-
  abdomen acumen aeronautics alms amends annals arrears astrophysics athletics atlas auspices belongings binoculars bitumen
  clothes corps cosmos data diabetes earnings economics electronics environs ethics eugenics faeces feces gallows
  genetics gymnastics headquarters hers herpes knickers kudos lens linguistics logistics lumen mathematics measles media
  metaphysics miniseries molasses mores mumps odds omen ours outskirts pancreas pants phosphorus physics politics proceeds
  rabies regimen remains riches rickets robotics scissors semantics series species specimen stamen subspecies summons
  surroundings syphilis thanks thermodynamics throes trousers yours
