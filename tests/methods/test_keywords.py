"""The compiled parts of the method `keywords`, each against a plain twin."""

from collections import Counter
from itertools import pairwise
from unicodedata import normalize

import numpy as np
import pyarrow as pa
import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from domainsim.io.rows.batches import string_array
from domainsim.methods.selection import keywords as module
from domainsim.methods.selection.choosing import DUPLICATE, ELIGIBLE, Groups, fill_budget, rank_rows
from domainsim.methods.selection.hashing import BASE, quick_hashes, tokenise
from domainsim.methods.selection.keywords import Counts, Keywords, Scorer
from domainsim.methods.selection.score_file import SCHEMA, ScoreFile, write_scores

LETTER, MARK = r"[[\p{L}\p{N}]--[\p{Han}\p{Hiragana}\p{Thai}]]", r"\p{M}"
TOKEN = regex.compile(rf"{LETTER}(?:{LETTER}|{MARK})*|[^\s\0]{MARK}*", regex.V1)
any_text = st.text("aAbé1İß \n\0\u00a0.,!'-\u0301हिंदी।猫がก한😀", max_size=25)
prose = st.lists(st.lists(st.sampled_from([*"abcdefgA", ".", "?"]), max_size=30).map(" ".join), max_size=12)


def plain_hash(token, lowercase):
    token = normalize("NFD", token)
    value = 0
    for character in token.casefold().replace("\u0307", "") if lowercase else token:
        value = (value * BASE + ord(character)) % 2**64
    return value


@given(st.lists(any_text, max_size=5), st.booleans())
def test_tokens_are_those_of_a_regular_expression(texts, lowercase):
    tokens = tokenise(string_array(["not in the slice", *texts])[1:], lowercase)
    found = [tokens.hashes[start:end].view(np.uint64).tolist() for start, end in pairwise(tokens.offsets)]
    assert found == [[plain_hash(token, lowercase) for token in TOKEN.findall(text)] for text in texts]


def test_composed_and_decomposed_text_have_the_same_tokens():
    text = "Café Việt がぎ 한국어 й"
    first, second = (tokenise(string_array([normalize(form, text)]), False) for form in ("NFC", "NFD"))
    assert first.hashes.tolist() == second.hashes.tolist()
    assert len(first.hashes) == 6


@given(st.lists(any_text, min_size=1, max_size=5))
def test_whether_a_text_is_sampled_does_not_depend_on_its_neighbours(texts):
    assert quick_hashes(string_array(texts)).tolist() == [quick_hashes(string_array([x]))[0] for x in texts]


def features(text):
    return [*text.split(), *pairwise(text.split())]


def sentences(text):
    return [tuple(found.split()) for found in regex.findall(r"[^.?]*[.?]|[^.?]+", text) if found.strip()]


@given(prose, prose)
def test_scores_follow_the_formula(pool, target):
    keywords = Keywords.of(string_array(target), False)
    counts = Counts(keywords)
    counts.add(keywords.match(string_array(pool), distinct=False))
    scores = Scorer.of(keywords, counts).scores(keywords.match(string_array(pool)))

    in_pool, in_target = (
        Counter(one for text in texts for one in features(text)) for texts in (pool, target)
    )
    mean_length = np.mean([len(text.split()) for text in pool if text] or [1])

    def weight(one):
        return (in_target[one] + 0.2) / (in_pool[one] * in_target.total() / in_pool.total() + 0.2) - 1

    expected = [sum(map(weight, set(features(text)))) / (len(text.split()) + mean_length) for text in pool]
    assert scores.tolist() == pytest.approx(expected, abs=1e-5)


@given(prose, prose)
def test_shared_sentences_and_fingerprints(others, target):
    pool = [*others, *(f"g ? {text}" for text in target), *others[:2]]
    matches = Keywords.of(string_array(target), False).match(string_array(pool))
    known = Counter(sentence for text in target for sentence in sentences(text))
    for text, shared in zip(pool, matches.shared, strict=True):
        is_telling = any(len(one) >= 10 and known[one] == 1 for one in sentences(text))
        assert shared == sum(len(one) for one in sentences(text) if is_telling or known[one])
    assert (
        len(set(pool))
        == len(set(matches.fingerprints))
        == len(set(zip(pool, matches.fingerprints, strict=True)))
    )


def test_a_target_too_large_for_the_table_keeps_its_first_features(monkeypatch):
    monkeypatch.setattr(module, "_MAX_SLOTS", 64)
    keywords = Keywords.of(string_array(f"word{number}" for number in range(500)), False)
    assert np.count_nonzero(keywords.keys) <= 32
    assert keywords.counts[keywords.slots_of([f"word{number}" for number in range(16)])].tolist() == [1] * 16


@given(
    rows=st.lists(st.tuples(st.sampled_from([-2.5, -1e-9, 0, 0.5, 3]), st.integers(0, 2), st.integers(-2, 2)))
)
def test_rows_are_ranked_by_score_without_repeats(tmp_path_factory, rows):
    scores, tokens, prints = ([row[place] for row in rows] for place in range(3))
    columns = {"score": scores, "tokens": tokens, "fingerprint": [number << 40 for number in prints]}
    columns |= {"shard": [0] * len(rows), "domain": [""] * len(rows), "shared": [0] * len(rows)}
    with (path := tmp_path_factory.getbasetemp() / "ranked.parquet").open("wb") as file:
        write_scores(file, [pa.RecordBatch.from_pydict(columns, SCHEMA)], {})
    ranked = rank_rows(ScoreFile(path), 100)
    states = {n: DUPLICATE if row in rows[:n] else ELIGIBLE for n, row in enumerate(rows) if tokens[n]}
    assert {n: ranked.states[n] for n in states} == states
    assert ranked.order.tolist() == sorted(
        (n for n in states if states[n] == ELIGIBLE), key=lambda n: -scores[n]
    )


@given(st.lists(st.integers(1, 9), min_size=1), st.integers(1, 9), st.integers(1, 40), st.booleans())
def test_a_budget_is_filled_in_order(lengths, n_rows, n_tokens, may_skip):
    order, expected = np.arange(len(lengths))[::-1].copy(), []
    for row in order:
        if len(expected) < n_rows and sum(lengths[one] for one in [*expected, row]) <= n_tokens:
            expected.append(row)
        elif not may_skip:
            break
    budget = {"rows": n_rows, "tokens": n_tokens}
    chosen = fill_budget(order, np.array(lengths), None, budget, None, may_skip)
    assert np.flatnonzero(chosen).tolist() == sorted(expected)


@given(st.lists(st.integers(0, 2), min_size=1), st.integers(1, 30))
def test_each_stratum_is_within_a_row_of_its_share(labels, n_rows):
    ids, n_rows = np.array(labels, np.int16), min(n_rows, len(labels))
    chosen = fill_budget(
        np.argsort(ids), np.ones(len(ids), np.int64), None, {"rows": n_rows}, Groups([*"abc"], ids)
    )
    assert chosen.sum() == n_rows
    assert abs(np.bincount(ids, chosen, 3) - np.bincount(ids, minlength=3) * n_rows / len(ids)).max() < 1
