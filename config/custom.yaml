# Every section that your own corpus allows. Give its path: --config corpus=PATH
roles:
  main:
    corpora: [custom]
  selection:
    corpora: [custom]
  treebanks:
    corpora: [custom]
