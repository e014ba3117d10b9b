# The public corpora that the workflow can fetch. No text is kept here: only where it comes from and how to
# recognise it. `digest` is the SHA-256 of the `sha256sum` listing of the files, sorted by name.
#
# `panel` says how the panel uses a corpus. Its `named_domains` were set before the panel first ran. Of the
# claims only C15 needs one, `world_affairs`: the corpus's news if it has any, and else its largest domain.

brown:
  title: Brown Corpus
  licence: Non-commercial use. Whether it may be passed on is disputed (github.com/nltk/nltk_data/issues/250).
  citation: W. N. Francis and H. Kučera (1964). A Standard Corpus of Present-Day Edited American English. Brown University.
  nltk: brown
  files: 'c[a-r]\d\d|cats\.txt'
  file_count: 501
  digest: 440a5dc18b8d4fbb0ba03169f26e839c8316cc98b4f66b7885b8dabdfe26cd88
  format: slash
  tag_rewrites:
    - ["-(tl|hl|nc)", ""] # title, headline and cited word: typography, not grammar
    - ["^fw-.*", "fw"] # foreign words
  panel:
    domains: [adventure, belles_lettres, fiction, government, hobbies, learned, lore, news, romance]
    named_domains: { imaginative: fiction, science: learned, world_affairs: belles_lettres } # as in the open study
    readings: [tags-as-distributed]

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
  panel:
    named_domains: { imaginative: fiction, science: reference, world_affairs: press }

gum:
  title: GUM 11.1.0 (Georgetown University Multilayer Corpus)
  licence: Annotations CC BY 4.0; some texts are for non-commercial use only (see GUM's LICENSE.txt).
  citation: Amir Zeldes (2017), and the annotators that GUM credits. Its tags are theirs; its trees come from a parser.
  optional: true
  local: gum
  url: https://codeload.github.com/amir-zeldes/gum/tar.gz/72ce5ac14978a324c2fd18d49484e65292cbe316
  download_size: 95 MB or more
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

nerkor:
  title: NYTK-NerKor
  language: Hungarian
  licence: CC BY-SA 4.0.
  citation: Eszter Simon and Noémi Vadász (2021). Introducing NYTK-NerKor, a Gold Standard Hungarian Named Entity Annotated Corpus. TSD.
  optional: true
  local: [nerkor, panel/nerkor.tar.xz]
  url: https://codeload.github.com/nytud/NYTK-NerKor/tar.gz/7c9c5b5f1f3ec7f94e724e0b92f3afa8eb262d00
  by_hand: a copy of github.com/nytud/NYTK-NerKor at commit 7c9c5b5, as the folder nerkor/
  files: 'data/(train|devel|test)/(fiction|legal|news|web|wikipedia)/[^/]+\.conllup'
  file_count: 798
  digest: c410b700ffccc4887bc042f1efb727335443fcac6ad6581078e80540eaeb5f61
  format: conllup
  entities: CONLL:NER
  panel:
    named_domains: { imaginative: fiction, science: wikipedia, world_affairs: news }

icepahc:
  title: IcePaHC (Icelandic Parsed Historical Corpus)
  language: Icelandic
  licence: CC BY 4.0.
  citation: J. C. Wallenberg and others (2024). Icelandic Parsed Historical Corpus.
  optional: true
  local: [icepahc, panel/icepahc.tar.xz]
  url: https://codeload.github.com/antonkarl/icecorpus/tar.gz/e1a9470bd6ec0491bbe19c37cc9f33a81cd4d3c6
  by_hand: a copy of github.com/antonkarl/icecorpus at commit e1a9470, as the folder icepahc/
  files: 'finished/[^/]+\.psd'
  file_count: 61
  digest: c9cb432be0598ba561c8726de70fa1b354b74d374678dfe628f475991e363599
  format: penn
  panel:
    domains: [bio-aut, bio-tra, nar-fic, nar-rel, nar-sag, rel-bib, rel-oth, rel-sag, rel-ser] # the nine largest
    named_domains: { imaginative: nar-fic }

arcosg:
  title: ARCOSG (Annotated Reference Corpus of Scottish Gaelic)
  language: Scottish Gaelic
  licence: CC BY 4.0.
  citation: William Lamb, Sharon Arbuthnot, Susanna Naismith and Samuel Danso (2020). Annotated Reference Corpus of Scottish Gaelic. University of Edinburgh.
  optional: true
  local: [arcosg, panel/arcosg.tar.xz]
  url: https://codeload.github.com/Gaelic-Algorithmic-Research-Group/ARCOSG/tar.gz/5912fb8ed854b3a8b89cc5e1576a3a72a2e996d9
  by_hand: a copy of github.com/Gaelic-Algorithmic-Research-Group/ARCOSG at commit 5912fb8, as the folder arcosg/
  files: '[a-z]+\d+\.txt|cats\.prn'
  file_count: 77
  digest: c9f9eb3cd3ee87a0fcab228533efc07038808706938ddf11308cad32ba8d104d
  format: slash
  panel:
    named_domains: { imaginative: fiction, science: formal, world_affairs: news }

bruk:
  title: BRUK (Brown Corpus of Ukrainian)
  language: Ukrainian
  licence: CC BY-NC-SA 4.0.
  citation: The BRUK project, github.com/brown-uk/corpus. Its tags come from a program, and were then disambiguated.
  optional: true
  local: [bruk, panel/bruk.tar.xz]
  url: https://codeload.github.com/brown-uk/corpus/tar.gz/0665e895834c6a20acb1b48e58ba07e149c31f32
  by_hand: a copy of github.com/brown-uk/corpus at commit 0665e89, as the folder bruk/
  files: 'data/disambig/[A-I]_[^/]+\.xml'
  file_count: 912
  digest: 7845731d86eaa09c274493049857c9420cc1002126cd267dcc633ae9a7efbe1e
  format: xml
  panel:
    named_domains: { imaginative: fiction, science: science, world_affairs: press }

mac-morpho:
  title: Mac-Morpho
  language: Portuguese
  licence: Distributed among NLTK's data with the permission of NILC, University of São Paulo.
  citation: S. Aluísio and others (2003). Mac-Morpho, part of the Lácio-Web project.
  optional: true
  local: [panel/mac_morpho.zip]
  nltk: mac_morpho
  files: '(ag|br|co|di|es|if|il|ma|mu)94[a-z]{2}\d+\.txt'
  file_count: 107
  digest: 169537fb86ba7d7ade671b2d773d85958dd30fd7afd860b02eadd9294656d3a1
  format: underscore-whole
  encoding: latin-1
  tag_rewrites:
    - ['(?<=.)\|.*', ""] # marks of contractions and the like: PREP|+ becomes PREP
  panel:
    readings: [tags-as-distributed]

# The four corpora of the blind trial.

norne:
  title: NorNE (Norwegian Named Entities), Bokmål
  language: Norwegian
  licence: Annotations CC0; the texts may not be republished on their own.
  citation: Solberg and others (2014), The Norwegian Dependency Treebank; Jørgensen and others (2020), NorNE. Both at LREC.
  optional: true
  local: [norne, panel/norne.tar.xz]
  url: https://raw.githubusercontent.com/ltgoslo/norne/bd311de55b5a7fc1255aee7b088364f8271c2330
  folder: ndt
  file_list: norne.txt
  by_hand: a copy of github.com/ltgoslo/norne at commit bd311de, as the folder norne/
  files: 'nob/[^/]+\.conll'
  file_count: 232
  digest: 4282116ab74e008edb2845b170de1b0f4aca770d3e8cf39eb912bb66105bf53b
  format: conllu
  entities: MISC
  panel:
    named_domains: { world_affairs: ap }

keyaki:
  title: Keyaki Treebank 1.1
  language: Japanese
  licence: Annotations CC BY 4.0; the texts are under the terms in the treebank's folder metadata/.
  citation: A. Butler, K. Yoshimoto, S. Hiyama, S. W. Horn, I. Nagasaki and A. Kubota (2018). The Keyaki Treebank Parsed Corpus, version 1.1.
  optional: true
  local: [keyaki, panel/keyaki.tar.xz]
  url: https://raw.githubusercontent.com/ajb129/KeyakiTreebank/0750f5bb4ed8c87662355d803c84a738d438fd5d
  folder: treebank
  file_list: keyaki.txt
  by_hand: a copy of github.com/ajb129/KeyakiTreebank at commit 0750f5b, as the folder keyaki/
  files: '(aozora|diet|news|spoken|ted|textbook|wikipedia)_[^/]+\.psd'
  file_count: 173
  digest: 7fcd995f277d5775810b73985654ad1d86b2cc690821d2bf2a4bb809e966e0df
  format: penn
  panel:
    named_domains: { imaginative: aozora, science: wikipedia, world_affairs: news }

oshb:
  title: Open Scriptures Hebrew Bible
  language: Biblical Hebrew
  licence: CC BY 4.0.
  citation: Original work of the Open Scriptures Hebrew Bible available at https://github.com/openscriptures/morphhb
  optional: true
  local: [oshb, panel/oshb.tar.xz]
  url: https://raw.githubusercontent.com/openscriptures/morphhb/d0b5c35da03fda1cf37e80ccdaa0cf432963a60d
  folder: wlc
  file_list: oshb.txt
  by_hand: a copy of github.com/openscriptures/morphhb at commit d0b5c35, as the folder oshb/
  files: '[12]?[A-Z][a-z]{1,4}\.xml'
  file_count: 39
  digest: 60172d33ad2b4b697061b90e099bdca604fe4c672739549226cd574422f1c740
  format: osis

pl196x:
  title: Polish Language of the 1960s
  language: Polish
  licence: GNU General Public License.
  citation: I. Kurcz, A. Lewicki, J. Sambor, K. Szafran and J. Woronczak (1990). Converted to XML by J. S. Bień and M. Woliński.
  optional: true
  local: [panel/pl196x.zip]
  nltk: pl196x
  files: '[a-e]-[a-z]+\.xml|cats\.txt'
  file_count: 6
  digest: 4d08497e872a56f1582481b208f0e7dd691eb50e93514df02250e24a3eb65117
  format: pl196x
  panel:
    named_domains: { imaginative: fiction, science: science, world_affairs: news }

# Texts with a sentiment, for the target of that name.

vader:
  title: VADER's rated snippets
  licence: MIT License.
  citation: C. J. Hutto and Eric Gilbert (2014). VADER, a Parsimonious Rule-based Model for Sentiment Analysis of Social Media Text. ICWSM.
  optional: true
  local: [vader, tasks/vader.tar.xz]
  url: https://raw.githubusercontent.com/cjhutto/vaderSentiment/18c86513ea60b02fce8f3b1b598da43042d91b08/additional_resources/hutto_ICWSM_2014.tar.gz
  folder: hutto_ICWSM_2014
  by_hand: the content of additional_resources/hutto_ICWSM_2014.tar.gz in github.com/cjhutto/vaderSentiment, as the folder vader/
  files: '[a-zA-Z]+_GroundTruth\.txt'
  file_count: 4
  digest: 5f8674c07aa358b41357478483e9f3ad896428d554fc874bbfab46e0f3053cd3
  format: vader

dmaste:
  title: DMASTE
  licence: MIT License.
  citation: T. Xu and others (2023). Measuring Your ASTE Models in The Wild. Findings of ACL.
  optional: true
  local: [dmaste, tasks/dmaste.tar.xz]
  url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b
  folder: dataset
  file_list: dmaste.txt
  by_hand: a copy of github.com/NJUNLP/DMASTE at commit 1be462c, as the folder dmaste/
  files: '[a-z]+/(train|dev|test)\.txt'
  file_count: 20
  digest: 4a91e5134e6f60127f1e5a6d9a5a9871001be1dc966d312f4b4f6084ab1348b1
  format: dmaste
