# The published layouts, known by their headers. Each maps a role to its column. A layout with a
# `landmark` has one phrase, and the second is the same with the landmark as its verb.
gs2011: {subject1: subject, verb1: verb, object1: object, landmark: landmark, rating: input}
# Its `landmark` column holds the ambiguous verb, and its `verb` column the landmark.
gs2012:
  subject_modifier1: adj_subj
  subject1: subj
  verb1: landmark
  object_modifier1: adj_obj
  object1: obj
  landmark: verb
  rating: annotator_score
ks2014:
  {subject1: subject1, verb1: verb1, object1: object1, subject2: subject2, verb2: verb2, object2: object2, rating: score}
# Only its rows of type `verbobjects` are read. It lists the object before the verb.
ml2010: {object1: s1lemma1, verb1: s1lemma2, object2: s2lemma1, verb2: s2lemma2, rating: rating, type: type}
phrases: {phrase1: phrase1, phrase2: phrase2, rating: score}
semcor: {subject1: subject, verb1: verb, object1: object, landmark: synonym, foil: foil, split: split}
