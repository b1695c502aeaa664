# Each claim is a difference, `first` minus `second`, that is either above 0 or (`alike`) within the margin.
# A system is `model:vectors`, then any options or a sweep point. {names} are filled from each reading.
margin: 0.05
least_simlex: 0.15
# The landmark is bare or composed. A verb's prototypes lie nearest their centroid, or nearest the `pair`'s own object.
readings:
  bare: &bare
    add: add-bare
    c: c-nlm
    erk: erk-pado
    cruys: van-de-cruys
    cocomp: cocomp-add
    multiplied: cocomp-multiply
    coc: coc-nlm
  composed: &composed
    add: w2v-sum
    c: c-nlm-composed
    erk: erk-pado-composed
    cruys: van-de-cruys-composed
    cocomp: cocomp-add-composed
    multiplied: cocomp-multiply-composed
    coc: coc-nlm-composed
  pair-bare: {<<: *bare, cocomp: cocomp-pair-add-bare, multiplied: cocomp-pair-multiply-bare, coc: coc-nlm-pair-bare}
  pair-composed: {<<: *composed, cocomp: cocomp-pair-add, multiplied: cocomp-pair-multiply, coc: coc-nlm-pair}
tsubaki:
  - {claim: Projection beats addition, first: "{cocomp}:{v}", second: "{add}:{v}", v: [nlm, sds, skipgram]}
  - claim: The gain comes from the verb
    first: "{cocomp}:{v} object=plain"
    second: "{cocomp}:{v} verb=plain"
    v: [nlm, sds, skipgram]
  - {claim: The subject does not help, first: "{cocomp}:{v}", second: "{cocomp}:{v} subject=absent", v: [nlm, sds], alike: true}
  - {claim: Retraining helps (C-NLM), first: "{c}:{v}", second: "{add}:{v}", v: [nlm, skipgram]}
  - {claim: Retraining helps (CoC-NLM), first: "{coc}:{v}", second: "{cocomp}:{v}", v: [nlm, skipgram]}
  - {claim: Erk and Pado fails on dense vectors, first: "{erk}:sds", second: "{erk}:{v}", v: [nlm, skipgram]}
  - claim: The score is flat in m (10 against 50)
    first: "{cocomp}:{v} sweeps/prototypes.m=10/"
    second: "{cocomp}:{v} sweeps/prototypes.m=50/"
    v: [nlm, sds]
    alike: true
  - {claim: Adding projections beats multiplying them, first: "{cocomp}:{v}", second: "{multiplied}:{v}", v: [nlm]}
  - {claim: Projection does better on NLM than on SDS, first: "{cocomp}:{v}", second: "{cocomp}:sds", v: [nlm]}
  - {claim: Projection beats Erk and Pado on SDS, first: "{cocomp}:{v}", second: "{erk}:sds", v: [nlm]}
  - {claim: Projection beats Van de Cruys et al., first: "{cocomp}:{v}", second: "{cruys}:nmf", v: [nlm]}
edelstein:
  - {claim: Syntax beats w2v-all, first: "factorized-{v}:skipgram", second: "w2v-all:skipgram", v: [concat, coor-mult, mult-score]}
  - {claim: The factorized model beats w2v-sum, first: "factorized-concat:skipgram", second: "w2v-sum:skipgram"}
  - {claim: On ks2014 w2v-sum is best, first: "w2v-sum:skipgram", second: "factorized-concat:skipgram", benchmark: ks2014}
  - claim: The three combinations do alike
    first: "factorized-concat:skipgram"
    second: "factorized-{v}:skipgram"
    v: [coor-mult, mult-score]
    alike: true
  - {claim: On ks2014 mult-score lags, first: "factorized-concat:skipgram", second: "factorized-mult-score:skipgram", benchmark: ks2014}
  - claim: The factorized model beats the tensor models
    first: "factorized-concat:skipgram"
    second: "{v}"
    v: ["kronecker:ppmi-counts", "relational:ppmi-counts", "frobenius-outer:ppmi-counts", "low-rank-tensor:ppmi-svd"]
