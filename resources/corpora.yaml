# The public corpora that the workflow can fetch. No text is kept here: only where it comes from and how to
# recognise it. `digest` is the SHA-256 of the `sha256sum` listing of the files, sorted by name.

brown:
  title: Brown Corpus
  licence: Non-commercial use; redistribution permitted.
  citation: W. N. Francis and H. Kučera (1964). A Standard Corpus of Present-Day Edited American English. Brown University.
  nltk: brown
  files: 'c[a-r]\d\d|cats\.txt'
  file_count: 501
  digest: 440a5dc18b8d4fbb0ba03169f26e839c8316cc98b4f66b7885b8dabdfe26cd88
  format: slash
  tag_rewrites:
    - ["-(tl|hl|nc)", ""] # title, headline and cited word: typography, not grammar
    - ["^fw-.*", "fw"] # foreign words

masc:
  title: MASC (Manually Annotated Sub-Corpus)
  licence: Free for education, research and commercial use.
  citation: N. Ide and others. MASC, part of the American National Corpus.
  nltk: masc_tagged
  files: '(spoken|written)/.+\.txt|categories\.txt'
  file_count: 393
  digest: d8e0b3c95d1efb0ccfe7396a20daa967504b34087d7202a5b6f55ba6d23a61d0
  format: underscore
  domains:
    fiction: [fiction, ficlets, movie-script, jokes]
    mail: [email, letters, spam, twitter]
    press: [newspaper, journal, essays, blog]
    reference: [govt-docs, non-fiction, technical, travel-guides]
    spoken: [court-transcript, debate-transcript, face-to-face, telephone]

gum:
  title: GUM 11.1.0 (Georgetown University Multilayer Corpus)
  licence: Annotations CC BY 4.0; some texts are for non-commercial use only (see GUM's LICENSE.txt).
  citation: Amir Zeldes (2017), and the annotators that GUM credits. Its tags are theirs; its trees come from a parser.
  optional: true
  local: gum
  url: https://codeload.github.com/amir-zeldes/gum/tar.gz/72ce5ac14978a324c2fd18d49484e65292cbe316
  by_hand: the folder const/ of github.com/amir-zeldes/gum at commit 72ce5ac, as gum/const/
  files: 'const/GUM_(academic|bio|conversation|court|essay|interview|news|podcast|speech|textbook|vlog|voyage|whow)_\w+\.ptb'
  file_count: 206
  digest: 349db73e8b42577e9ef95950dc6debc22ce6e135bcb93e758b23a0191629b98a
  format: penn
  domain_pattern: GUM_([a-z]+)_
  domains:
    learned: [academic, textbook, whow, essay]
    news: [news, interview, bio, voyage]
    spoken: [conversation, court, podcast, speech, vlog]

genia:
  title: GENIA treebank 1.0
  licence: Annotations CC BY 3.0; the abstracts are under PubMed's terms.
  citation: Y. Tateisi, A. Yakushiji, T. Ohta and J. Tsujii (2005). Syntax Annotation for the GENIA corpus. IJCNLP, companion volume.
  optional: true
  local: genia_treebank_original.tar.gz
  url: https://raw.githubusercontent.com/allenai/genia-dependency-trees/a155b14b6e852f57cb1c8ef760d3f23a3ea60e6e/original_data/genia_treebank_original.tar.gz
  by_hand: genia_treebank_original.tar.gz from original_data/ of github.com/allenai/genia-dependency-trees
  files: '\d+\.xml'
  file_count: 1999
  digest: 79945eb86c1abe9938ba380bbdd222efe58bd47a92143970a015f6f417850716
  format: genia
