# The picture that papers.md opens with: for each panel, the systems that are set against a published score.
# A departure from a paper has no published score of its own, so it names the row of published.tsv that it stands in for.
- title: Tsubaki et al.
  benchmarks: [gs2011]
  metric: rho_individual
  systems:
    add-bare:nlm:
    cocomp-add:nlm:
    cocomp-pair-add-bare:nlm: cocomp-add:nlm
    c-nlm:nlm:
    coc-nlm:nlm:
    coc-nlm-pair-bare:nlm: coc-nlm:nlm
    erk-pado:sds:
    erk-pado:nlm:
    van-de-cruys:nmf:
- title: Edelstein and Reichart
  benchmarks: [gs2011, ks2014]
  metric: rho_averaged
  systems:
    w2v-sum:skipgram:
    w2v-all:skipgram:
    factorized-concat:skipgram:
    factorized-concat:skipgram-centred: factorized-concat:skipgram
    factorized-concat:googlenews-sample: factorized-concat:skipgram
    factorized-coor-mult:skipgram:
    factorized-mult-score:skipgram:
- title: Tensor models
  benchmarks: [gs2011, ks2014]
  metric: rho_averaged
  systems:
    kronecker:ppmi-counts:
    frobenius-outer:ppmi-counts: "milajevs-best-tensor:"
    copy-object:googlenews-sample: "milajevs-best-tensor:"
    low-rank-tensor:ppmi-svd:
    implicit-tensor:none:
