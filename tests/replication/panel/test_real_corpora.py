"""The panel's corpora as the workflow gets them: through the manifest, from the mirror."""

import pytest

from domainsim import make_tagger
from domainsim.corpus.domains import keep_domains
from domainsim.corpus.folds import cut_folds
from domainsim.corpus.sampling import domain_sizes
from domainsim.corpus.vocabulary import Vocabulary
from domainsim.learners.knn.settings import Mbt
from domainsim.replication.datasets.extraction import extract
from domainsim.replication.datasets.fetching import fetch, pack
from domainsim.replication.datasets.manifest import manifest
from domainsim.replication.study.config.roles import Role
from domainsim.replication.study.roles import role_sample
from support.corpora import tags_of
from support.oracles import run_mbt

#: The tokens of each domain that the panel uses, in falling order. They were counted by other readers.
TOKENS = {
    "brown": [181_888, 173_096, 110_299, 100_554, 82_345, 70_117, 70_022, 69_342, 68_488],
    "masc": [129_900, 124_937, 118_402, 107_761, 102_292],
    "nerkor": [221_332, 213_155, 203_014, 191_984, 187_853],
    "icepahc": [328_846, 256_778, 107_609, 71_970, 52_979, 44_552, 41_396, 38_761, 32_552],
    "bruk": [213_665, 202_474, 122_975, 84_330, 58_370, 54_984, 40_455, 24_880, 24_766],
}
#: Where only the number of domains and the sizes of the smallest and the largest are known.
RANGES = {"arcosg": (8, 10_252, 12_422), "mac-morpho": (9, 57_930, 345_570)}
#: Those counts include the fields of MASC that lack a word or a tag.
MASC_FIELDS_LEFT_OUT = 89


@pytest.mark.slow
@pytest.mark.parametrize("name", [*TOKENS, *RANGES])
def test_the_sizes_are_right_and_the_tagger_agrees_with_mbt_on_a_fold(mirror, tmp_path, name):
    entry = manifest()[name]
    pack(fetch({name: entry})[name], tmp_path / "corpus.zip")
    corpus = extract(tmp_path / "corpus.zip", name, entry)
    corpus = keep_domains(corpus, entry.panel.get("domains", []))

    sizes = sorted(domain_sizes(corpus, "tokens").values(), reverse=True)
    if name in RANGES:
        assert (len(sizes), sizes[-1], sizes[0]) == RANGES[name]
    elif name == "masc":
        assert 0 <= sum(TOKENS[name]) - sum(sizes) <= MASC_FIELDS_LEFT_OUT
        assert sizes == pytest.approx(TOKENS[name], abs=MASC_FIELDS_LEFT_OUT)
    else:
        assert sizes == TOKENS[name]

    # MBT's files cannot hold a word with a space, such as BRUK's "15 000".
    spellings = ["_".join(word.split()) for word in corpus.vocabulary]
    corpus = corpus.with_vocabulary(Vocabulary(spellings), spellings)
    folds = cut_folds(role_sample(corpus, Role(), "sentences", 2012), 5, "sentence", 2012)
    train, test = (folds.test_set((domain, 0)) for domain in corpus.domains[:2])
    assert tags_of(make_tagger("mbt").fit(train).predict(test)) == run_mbt(tmp_path, train, test, Mbt())
