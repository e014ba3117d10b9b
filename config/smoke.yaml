# Every rule on small synthetic corpora: a test of the installation that needs no download.
generated:
  synthetic-main: { domains: 5, sentences: 400 }
  synthetic-second: { domains: 4, sentences: 200 }
  synthetic-third: { domains: 4, sentences: 100 }

folds:
  count: 2

roles:
  main:
    corpora: [synthetic-main]
  second:
    corpora: [synthetic-second]
  selection:
    corpora: [synthetic-second]
    domains: [synthetic-a, synthetic-b, synthetic-c]
  treebanks:
    corpora: [synthetic-second]

stability:
  steps: 20

homogeneity:
  shuffles: 2

selection:
  random_draws: 2

synthetic_features:
  draws: 2

real_features:
  known_instances: 600
  unknown_instances: 600
  injected_instances: 300
  fit_known_instances: 600
  fit_unknown_instances: 600

mahalanobis:
  draws: 2

panel: [synthetic-main, synthetic-second, synthetic-third]
panel_options:
  seeds: 1
  settings:
    sections: [cross-domain, ratio-law]
