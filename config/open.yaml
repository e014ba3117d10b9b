# Corpora that anyone can fetch, in the dissertation's designs.
roles:
  main:
    corpora: [brown]
    # The nine largest genres, as the BNC has nine domains.
    domains: [adventure, belles_lettres, fiction, government, hobbies, learned, lore, news, romance]
  second:
    corpora: [masc]
  selection:
    corpora: [masc]
  treebanks:
    corpora: [gum, genia]

named_domains:
  imaginative: fiction
  science: learned
  world_affairs: belles_lettres

panel: [brown, masc, nerkor, icepahc, arcosg, bruk, mac-morpho, norne, keyaki, oshb, pl196x]

robustness:
  readings: [equal-tokens, four-fifths, document-folds, smoothed-renyi, tags-as-distributed]
