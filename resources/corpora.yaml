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
