# Every setting with its default. A study's overlay (config/<study>.yaml) goes over this file, and
# --configfile and --config go over both. config/README.md has examples.

config_version: 1
study: open # the overlay to use
name: null # the run's folder under results/; by default the study's name
seed: 2012 # every sample, fold and generated corpus follows from it
sections: [] # those to run and report, by the names in docs/workflow.md; empty for all

# Paths to corpora of your own: a file, a folder or an archive. bnc or ontonotes implies
# study: dissertation, and corpus implies study: custom.
bnc: null # or `download`, to fetch it from the Oxford Text Archive
accept_licence: null # `bnc` accepts the BNC User Licence, which that download needs
bnc_url: null # another address to download it from
ontonotes: null
genia: null # instead of the download
corpus: null
reading: # how to read these paths, where detection is not enough; see docs/corpora.md
  format: null
  word_column: null
  tag_column: null # a number, a name such as xpos, or a dotted path
  text_field: null # likewise
  sheet: null # of an .xlsx workbook
  encoding: null # such as cp1250 or gbk
  tokenizer: null # english, whitespace, unicode or characters
  domains: auto # auto, folders, files or one
  domain_pattern: null
  domain_sheet: null
  all_texts: false
synthetic: false # true labels every result as synthetic, for paths that hold generated text
tags_as_distributed: false # true keeps the suffixes of Brown's and Mac-Morpho's tags, which are otherwise stripped

# The measures to compare with accuracy: by default the 39 of Table 3.3. docs/measures.md lists them all.
measures:
  [
    kl,
    "renyi:0.01", "renyi:0.1", "renyi:0.2", "renyi:0.3", "renyi:0.4", "renyi:0.5",
    "renyi:0.6", "renyi:0.7", "renyi:0.8", "renyi:0.9", "renyi:0.95", "renyi:0.99",
    "renyi:1.05", "renyi:1.1", "renyi:1.5", "renyi:2", "renyi:3",
    "skew:0.25", "skew:0.5", "skew:0.75", "skew:0.8", "skew:0.9", "skew:0.95", "skew:0.99",
    js, bhattacharyya, l1, euclidean, "cosine-top:50", "cosine-top:500", "cosine-top:5000",
    asl1, asl2, asl3, asl4, suwr, overlap, perplexity,
  ]

# These keep the defaults whatever is set here: the ranking of corpora and the contest's uptr, as that
# section tests the commands' defaults; the table of Rényi against the unknown-token rate; the examples of A.4.
measure_options:
  lowercase: false # fold case before counting words
  epsilon: 2.220446049250313e-16 # 2^-52: the probability of a word that training lacks
  renyi_smoothing: none # none: leave such words out; above-1 or all: give them epsilon for those alphas
  skew_direction: printed # printed: eq. 2.19; swapped: test and training corpus change places
  unknown_unit: types # types or tokens, for suwr, overlap and uptr
  uptr_boundaries: true # tag trigrams include the sentence's start and end
  lm_order: 3 # for perplexity
  lm_smoothing: good-turing # or witten-bell
  proxy_error: training # training or held-out, for the proxy A-distance
  proxy_loss: zero-one # or hinge
  embedding_model: sentence-transformers/all-MiniLM-L6-v2 # for embedding; the target `encoder` uses its own block
  embedding_layers: [2, 4]

# Also encoder, and any name under `plugins`. On a table with a label for each text only the classifiers
# among these run: linear, and plugins with an `estimator`. If none is listed, linear runs.
taggers: [majority, mbt, svm]
lead_tagger: null # the one that Table 3.3 and its verdicts are about; by default mbt, or else the first by name
metric: auto # accuracy, macro-f1 or span-f1; auto takes span-f1 for tags such as B-PER, and else accuracy

# The memory-based tagger. The letters are the flags of mbtg and timbl. Section 4.3.4 does not read
# this block: it has the dissertation's long patterns, and the defaults for the rest.
mbt:
  known_pattern: ddfa # -p; the long one of 4.3.4 is dddddwfWwaaaaa
  unknown_pattern: dFapsss # -P; the long one is dddwFwaaachnpsss
  ambitag_percent: 5 # -%: rarer tags stay out of a word's ambitag
  frequent_words: 100 # -M: words that a w feature tells apart; 0 for all
  rare_count: 5 # -n: words up to this count teach the unknown-word classifier; 0 for all
  known:
    algorithm: igtree # -a: igtree or ib1
    metric: overlap # -m: overlap or mvdm (ib1 only)
    weighting: gain-ratio # -w: gain-ratio, information-gain or none
    k: 1 # -k: nearest distances (ib1 only)
    vote: majority # -d: majority or inverse-distance (ib1 only)
    mvdm_min_count: 1 # -L: rarer values are compared by overlap
    ignore: [] # features to leave out, counted from 1
  unknown:
    algorithm: ib1
    metric: overlap
    weighting: gain-ratio
    k: 1
    vote: majority
    mvdm_min_count: 1
    ignore: []

svm: # the soft-margin cost for known and for unknown words
  known_c: 0.1086
  unknown_c: 0.07975

encoder: # the tagger and the target of this name, which need the extra `models`
  model: sentence-transformers/all-MiniLM-L6-v2 # a name on Hugging Face, or a folder
  layers: [2, 4] # those whose states describe a word; 0 is the input embeddings
  ridge: 1.0 # the penalty on the squared weights of the linear head

# Taggers of your own, by name: a Python class, or a train and a tag command. docs/taggers.md has examples.
# Classifiers of texts, likewise: bayes: {estimator: "sklearn.naive_bayes:MultinomialNB"}
# Measures of your own, to list under `measures`: chardist: {measure: "mine.py:chardist"}
plugins: {}

folds:
  count: 5
  unit: sentence # sentence, as published, or document, which keeps a text's words out of the other folds
  train_on: one # one fold, as published, or the rest of the domain
  models: null # how many models to train in each domain, at most; null for one per fold, as published

# Synthetic corpora by name, for use in a role. The keys of each, with their defaults:
#   domains: 5, sentences: 400 (in the smallest domain), stems: 3000, shift: 1.5 (0 makes all domains alike),
#   trees: true
generated: {}

# Which data plays which part. A study's overlay fills these in; a role without corpora is left out.
roles:
  main: # the BNC's part
    corpora: [] # from resources/corpora.yaml or `generated`, or bnc, ontonotes or custom
    merge: {} # new domain: [the domains that form it]
    domains: [] # those to use; empty for all
    equal: sentences # sample every domain to equal sentences or equal tokens
    size: null # how many, at most; the smallest domain sets the limit otherwise
  second: # OntoNotes' part in 3.4.4
    corpora: []
    merge: {}
    domains: []
    equal: tokens
    size: null
  selection: # OntoNotes' part in 4.2, where the domains are not sampled
    corpora: []
    merge: {}
    domains: []
    equal: tokens
    size: null
  treebanks: # OntoNotes' and GENIA's part in 3.5; needs trees
    corpora: []
    merge: {}
    domains: []
    equal: tokens
    size: null

stability: # 3.3
  steps: 100
  measures: ["renyi:0.99", euclidean]

cross_domain: # 3.4.2
  plotted: ["renyi:0.95", kl, overlap, euclidean, "cosine-top:500", asl4] # Figure 3.4, if among `measures`
  matrix_measure: "renyi:0.99" # Table 5.1, if among `measures`
  both_normalisations: true # repeat the design with the other value of roles.main.equal

# The domains that stand for the BNC's where the dissertation singles one out. One that the main
# corpus lacks counts as null, with a warning.
named_domains:
  imaginative: null # 3.6 and 4.4; null for the domain with the shortest sentences
  science: null # Table 1.1 and 4.4; null for that with the longest
  applied_science: null # Figures 4.7 and 4.8; null for the same as science
  arts: null # Figure 4.9; null for the largest other
  world_affairs: null # 3.4.5; null for the largest

homogeneity: # 3.4.5
  shuffles: 20 # how often one domain is cut into five random parts

ablation: # 3.5.3
  folds: 1 # how many folds of each domain to use; null for all, as published

conditional: # 3.6
  undefined_tau: zero # or one-tag-is-one: a word with one and the same tag in both corpora gets 1
  weight: types # or tokens: weigh each word by its count in the test corpus

selection: # 4.2
  epsilon: 0 # a sentence stays if the new distance is below the old plus this
  other_epsilons: [1, -0.01, -1] # also tried, with Rényi
  steps: [5, 10, 20, 100] # sentences tried together, besides 1
  random_draws: 10
  tokens: null # sample each domain down to about this many; null for all
  claims_only: false # true runs only what the claims need: no other epsilons, rival methods or p-values

synthetic_features: # 4.3.3
  draws: 10
  runs: thirds # one pair of files, cut in thirds; or pairs: nine pairs of files, as the text describes

real_features: # 4.3.4: instances per domain, at most; null for all
  known_instances: 20000 # for omitting features: Tables 4.11 and 4.12
  unknown_instances: 20000
  injected_instances: 3000 # the small subset of Table 4.13
  fit_known_instances: 200000 # for Figure 4.4, which has all features and domains of equal size
  fit_unknown_instances: null
  models: 3 # how many thirds of the training instances give a model each

selftraining: # 4.4
  tokens: 1500000 # per domain, at most
  gain: any # any increase, or a significant one (at 5%)

mahalanobis: # A.2
  words: 500
  draws: 20 # of the random words

prediction: # the contest on unseen domains
  test_folds: 2 # how many folds of each domain are tagged

# The corpora on which every claim that needs only tagged domains is tried again; the open study lists eleven.
# An entry is a name from resources/corpora.yaml or `generated`, a path such as data/mine, or a block with
# these keys: name, path, reading, merge, domains, size, named_domains, readings. See docs/panel.md.
panel: null # [] leaves out the panel that a study lists
panel_options:
  seeds: 3 # the study's seed, and those that follow it
  # Changes to this config for the panel's corpora, to bound its time; null for none. Most leave out
  # repetitions, for which the seeds make up.
  settings:
    folds: { models: 1 }
    stability: { steps: 20 }
    homogeneity: { shuffles: 1 }
    selection: { tokens: 10000, random_draws: 2, claims_only: true }
    real_features: { known_instances: 3000, unknown_instances: 3000, injected_instances: 1000, models: 1 }
    selftraining: { tokens: 20000 }

robustness: # the target of that name: variants of the study, which share what they can with it
  seeds: 3 # further seeds
  readings: [equal-tokens, four-fifths, document-folds, smoothed-renyi] # and tags-as-distributed
  sections: [] # those to repeat; empty for all that have a claim
