# The dissertation's own corpora, sizes and designs. Give one path or both: --config bnc=PATH ontonotes=PATH
# To have the BNC fetched: --config bnc=download accept_licence=bnc
roles:
  main:
    corpora: [bnc]
    size: 136366
  second:
    corpora: [ontonotes]
    size: 132552
  selection:
    corpora: [ontonotes]
    merge: { nw: [wsj, mz, enw] }
  treebanks:
    corpora: [ontonotes, genia]
    merge: { nw: [wsj, mz, enw] }
    size: 209346

named_domains:
  imaginative: imaginative
  science: natural_pure_science
  applied_science: applied_science
  arts: arts
  world_affairs: world_affairs

homogeneity:
  shuffles: 1

ablation:
  folds: null

real_features:
  known_instances: 200000
  unknown_instances: null
