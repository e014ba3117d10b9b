"""How plain text is cut into sentences and tokens."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domainsim import distance
from domainsim.io.tokenizers import TOKENIZERS
from support.reading import reads, refuses

CHINESE = "大雾ferry来了。他说：“好！”走", "大 雾 ferry 来 了 。 ¶ 他 说 ： “ 好 ！ ” ¶ 走"
POSTS = "ferry late again\nso thick, wow. cannot see the pier or the boats from here\nno tea\nok\n"
LATE = "The ferry, which was already late, waited outside the harbour until the fog had lifted. "
CASES = [
    reads("We can't , sir", "We ca n't , sir", warns="", tokenizer="english"),
    reads("We can't go. It's\nlate, sir", "We can't go. It's ¶ late, sir", warns="", tokenizer="whitespace"),
    reads("We can't pay 3.50. «Туман!» Да.", "We can't pay 3.50 . ¶ « Туман ! » ¶ Да .", tokenizer="unicode"),
    reads("कोहरा घना था। नाव रुकी।", "कोहरा घना था । ¶ नाव रुकी ।", warns="", tokenizer="unicode"),
    reads(*CHINESE, warns="", tokenizer="unicode"),
    reads("大雾 ok。ดี！", "大 雾 o k 。 ¶ ดี ！", warns="", tokenizer="characters"),
    reads('{"text": "大雾。船来"}', "大 雾 。 ¶ 船 来", warns="", tokenizer="characters"),
    reads("大雾/n 来/v", "大雾/n 来/v", warns="--tokenizer does not apply", tokenizer="characters"),
    refuses("fog", "Did you mean 'characters'", tokenizer="character"),
    # The default knows the punctuation of other scripts.
    reads("مه آمد، کشتی ماند. کجا می‌روی؟ خانه؛ بله.", "مه آمد ، کشتی ماند . ¶ کجا می‌روی ؟ ¶ خانه ؛ بله ."),
    reads("دھند تھی۔ کشتی رکی۔", "دھند تھی ۔ ¶ کشتی رکی ۔"),
    reads("ጭጋግ መጣ። መርከቡ፣ ቆመ።", "ጭጋግ መጣ ። ¶ መርከቡ ፣ ቆመ ።"),
    reads("¿Vienes al col·legi? ¡Sí, claro…!", "¿ Vienes al col·legi ? ¶ ¡ Sí , claro … !"),
    reads(*CHINESE),
    reads("渡轮今天早上很晚才离开", "渡 轮 今 天 早 上 很 晚 才 离 开"),
    reads("渡轮 今天 离开 。\n大雾 来 了 。", "渡轮 今天 离开 。 ¶ 大雾 来 了 。"),
    reads("कोहरा घना था ।\nनाव रुकी ।", "कोहरा घना था । ¶ नाव रुकी ।"),
]


@pytest.mark.parametrize("check", CASES)
def test_text_is_cut_as_expected(check, tmp_path, caplog):
    check(tmp_path, caplog)


@pytest.mark.parametrize("tokenizer", ["whitespace", "unicode", "characters"])
@given(text=st.text("aZé1 .,!'\"\n\t\xa0。」雾カดี\u0301\u200d"))
def test_no_character_is_lost_and_no_token_holds_a_space(tokenizer, text):
    words = [word for _, words in TOKENIZERS[tokenizer](text) for word in words]
    assert "".join(words) == "".join(text.split())
    assert all(word.split() == [word] for word in words)


def test_posts_of_uneven_length_are_not_joined(read):
    assert (read(POSTS).n_sentences, read(POSTS, format="text").n_sentences) == (5, 2)


@pytest.mark.parametrize("width", [50, 72, 100])
def test_wrapped_prose_is_joined_without_a_warning(read, caplog, width):
    assert read("\n\n".join([textwrap.fill(LATE * 5, width)] * 3)).n_sentences == 15
    assert not caplog.records


def test_turkish_capitals_fold_to_their_own_letters():
    upper, lower = [["İyi", "Işık", "SICAK", "İSTANBUL", "It"]], [["iyi", "ışık", "sıcak", "istanbul", "it"]]
    assert distance(upper, lower, "js", lowercase=True) == 0
