import pytest

from domainsim import DomainsimError, read_corpus
from domainsim.corpus.sampling import domain_sizes
from support.licensed import put


@pytest.fixture
def folder(tmp_path):
    for name in ("a/news_1.txt", "a/web_2.txt", "b/web_3.txt"):
        put(tmp_path / "corpus" / "texts" / name, "a/X\n")
    return tmp_path / "corpus"


def sizes(path, **options):
    return domain_sizes(read_corpus(path, **options), "sentences")


def test_from_folders_files_or_a_pattern(folder):
    assert sizes(folder) == sizes(folder, domains="folders") == {"a": 2, "b": 1}
    assert sizes(folder / "texts/a") == {"news_1": 1, "web_2": 1}
    assert sizes(folder, domains="files") == {"a/news_1": 1, "a/web_2": 1, "b/web_3": 1}
    assert sizes(folder, domains="one") == {"corpus": 3}
    assert sizes(folder, domain_pattern="^([a-z]+)_") == {"news": 1, "web": 2}


def test_from_sentence_ids(tmp_path):
    for split in ("train", "dev"):
        ids = ("news.a-1", "web.b-1", "news.c-1")
        put(
            tmp_path / f"x-{split}.conllu",
            "".join(f"# sent_id = {i}\n1\ta\t_\tX\t_\t_\t0\t_\t_\t_\n\n" for i in ids),
        )
    assert sizes(tmp_path) == {"news": 4, "web": 2}
    assert sizes(tmp_path, domain_pattern=r"\.(\w)-") == {"a": 2, "b": 2, "c": 2}
    assert sizes(tmp_path / "x-dev.conllu") == {"x-dev": 3}


@pytest.mark.parametrize(
    "sheet",
    [
        "texts/a/news_1.txt old\nweb_2.txt new\nweb_3 new\n",
        "Mine\n\nDomain;File;\r\nold;texts\\a\\news_1.txt;\r\n;;\r\nnew ; web_2;\r\nnew;web_3;".encode(
            "utf-16"
        ),
        "news_1,old\nweb_2,new\nweb_3,new",
    ],
)
def test_from_a_sheet(folder, sheet):
    assert sizes(folder, domain_sheet=put(folder.parent / "sheet", sheet)) == {"new": 2, "old": 1}
    put(folder / "domains.tsv", sheet)
    assert sizes(folder) == {"new": 2, "old": 1}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"domain_pattern": "("}, "no regular expression"),
        ({"domain_pattern": "news"}, "finds nothing in the file 'texts/a/web_2.txt'"),
        ({"domain_sheet": "web_2 x\nweb_2 y\n"}, "line 2: gives texts/a/web_2.txt a second domain"),
        ({"domain_sheet": "file,domain\nweb_2,\n"}, "line 2: expected a file and its domain"),
        ({"domain_sheet": "other x\n"}, "lists none"),
    ],
)
def test_mistakes(folder, options, message):
    if "domain_sheet" in options:
        options = {"domain_sheet": put(folder.parent / "sheet", options["domain_sheet"])}
    with pytest.raises(DomainsimError, match=message):
        read_corpus(folder, **options)


def test_from_a_comment_after_newdoc(read):
    text = "# newdoc id = a\n# domain = news\n# sent_id = 1\n1\ta\t_\tX\t_\t_\t0\t_\t_\t_\n"
    assert read(text).domains == ("news",)
