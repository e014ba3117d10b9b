"""How plain text is cut into sentences and tokens."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domainsim import DomainsimError, distance, read_corpus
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


def test_posts_of_uneven_length_are_not_joined(tmp_path):
    posts = "ferry late again\nso thick, wow. cannot see the pier or the boats from here\nno tea\nok\n"
    assert len(read(tmp_path, posts)) == 5
    assert len(read(tmp_path, posts, format="text")) == 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("مه آمد، کشتی ماند. کجا می‌روی؟ خانه؛ بله.", ["مه آمد ، کشتی ماند .", "کجا می‌روی ؟", "خانه ؛ بله ."]),
        ("دھند تھی۔ کشتی رکی۔", ["دھند تھی ۔", "کشتی رکی ۔"]),
        ("ጭጋግ መጣ። መርከቡ፣ ቆመ።", ["ጭጋግ መጣ ።", "መርከቡ ፣ ቆመ ።"]),
        ("¿Vienes al col·legi? ¡Sí, claro…!", ["¿ Vienes al col·legi ?", "¡ Sí , claro … !"]),
        ("大雾ferry来了。他说：“好！”走", ["大 雾 ferry 来 了 。", "他 说 ： “ 好 ！ ”", "走"]),
        ("渡轮今天早上很晚才离开", ["渡 轮 今 天 早 上 很 晚 才 离 开"]),
        ("渡轮 今天 离开 。\n大雾 来 了 。", ["渡轮 今天 离开 。", "大雾 来 了 。"]),
        ("कोहरा घना था ।\nनाव रुकी ।", ["कोहरा घना था ।", "नाव रुकी ।"]),
    ],
)
def test_the_default_knows_the_punctuation_of_other_scripts(tmp_path, text, expected):
    assert read(tmp_path, text) == expected


@pytest.mark.parametrize("width", [50, 72, 100])
def test_wrapped_prose_is_joined_without_a_warning(tmp_path, caplog, width):
    sentence = "The ferry, which was already late, waited outside the harbour until the fog had lifted. "
    assert len(read(tmp_path, "\n\n".join([textwrap.fill(sentence * 5, width)] * 3))) == 15
    assert not caplog.records


def test_turkish_capitals_fold_to_their_own_letters():
    upper, lower = [["İyi", "Işık", "İSTANBUL", "It"]], [["iyi", "ışık", "istanbul", "it"]]
    assert distance(upper, lower, "js", lowercase=True) == 0
