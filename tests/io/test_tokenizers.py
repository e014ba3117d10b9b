"""How plain text is cut into sentences and tokens."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domainsim import DomainsimError, read_corpus
from domainsim.io.tokenizers import TOKENIZERS
from support.licensed import put


def read(tmp_path, text, **options):
    return [" ".join(words) for words, _ in read_corpus(put(tmp_path / "a", text), **options).sentences()]


@pytest.mark.parametrize(
    ("tokenizer", "text", "expected"),
    [
        ("english", "We can't , sir", ["We ca n't , sir"]),
        ("whitespace", "We can't go. It's\nlate, sir", ["We can't go. It's", "late, sir"]),
        (
            "unicode",
            "We can't pay 3.50. «Туман!» Да, так.",
            ["We can't pay 3.50 .", "« Туман ! »", "Да , так ."],
        ),
        ("unicode", "कोहरा घना था। नाव रुकी।", ["कोहरा घना था ।", "नाव रुकी ।"]),
        ("unicode", "大雾ferry来了。他说：“好！”走", ["大 雾 ferry 来 了 。", "他 说 ： “ 好 ！ ”", "走"]),
        ("characters", "大雾 ok。ดี！", ["大 雾 o k 。", "ดี ！"]),
    ],
)
def test_each_tokenizer(tmp_path, caplog, tokenizer, text, expected):
    assert read(tmp_path, text, tokenizer=tokenizer) == expected
    assert "does not apply" not in caplog.text


@pytest.mark.parametrize("tokenizer", ["whitespace", "unicode", "characters"])
@given(text=st.text("aZé1 .,!'\"\n\t\xa0。」雾カดี\u0301\u200d"))
def test_no_character_is_lost_and_no_token_holds_a_space(tokenizer, text):
    words = [word for _, words in TOKENIZERS[tokenizer](text) for word in words]
    assert "".join(words) == "".join(text.split())
    assert all(word.split() == [word] for word in words)


def test_the_tokenizer_applies_to_records_and_not_to_tagged_text(tmp_path, caplog):
    assert read(tmp_path, '{"text": "大雾。船来"}', tokenizer="characters") == ["大 雾 。", "船 来"]
    assert not caplog.records
    assert read(tmp_path, "大雾/n 来/v", tokenizer="characters") == ["大雾 来"]
    assert "--tokenizer does not apply" in caplog.text


def test_an_unknown_tokenizer_is_refused(tmp_path):
    with pytest.raises(DomainsimError, match="Did you mean 'characters'"):
        read(tmp_path, "fog", tokenizer="character")


def test_joining_lines_that_may_be_posts_is_warned_of(tmp_path, caplog):
    posts = (
        "ferry late again\nso thick, wow. cannot see the pier or the boats from here\nno refund, no tea\nok\n"
    )
    assert len(read(tmp_path, posts)) == 2
    assert "line 1: lines were joined" in caplog.text
    assert "--format lines" in caplog.text
    caplog.clear()
    assert len(read(tmp_path, posts, format="lines")) == 5
    assert not caplog.records


@pytest.mark.parametrize("width", [50, 72, 100])
def test_wrapped_prose_is_joined_without_a_warning(tmp_path, caplog, width):
    sentence = "The ferry, which was already late, waited outside the harbour until the fog had lifted. "
    assert len(read(tmp_path, "\n\n".join([textwrap.fill(sentence * 5, width)] * 3))) == 15
    assert not caplog.records
