"""Select from a pool that is held in memory as a corpus, by any method."""

import numpy as np
import pandas as pd

from domainsim.api.groups import groups_in_corpus
from domainsim.api.reader import Reader
from domainsim.api.results import Warnings
from domainsim.api.select_request import Request
from domainsim.api.select_stream import scores_of
from domainsim.api.selection import (
    N_WORDS,
    Selection,
    check_some_fit,
    checked_strata,
    report_left_out,
    source_table,
    word_table,
)
from domainsim.arrays import Ints
from domainsim.corpus.corpus import Corpus
from domainsim.io.rows.batches import string_array
from domainsim.io.shards import shard_of_texts
from domainsim.io.units import Units
from domainsim.io.verbatim import Verbatim
from domainsim.io.writing import Output
from domainsim.measures.distance import apply_by_id
from domainsim.measures.profile import Profile, comparable
from domainsim.methods.leakage import own_sentences
from domainsim.methods.selection.choosing import (
    DUPLICATE,
    ELIGIBLE,
    EMPTY,
    OWN_TEXT,
    Groups,
    fill_budget,
    rank_rows,
)
from domainsim.methods.selection.keywords import Counts, Keywords, strongest_words
from domainsim.methods.selection.rivals import greedy_order, moore_lewis_order
from domainsim.methods.selection.sequential import select_sequentially
from domainsim.progress import task
from domainsim.seeds import stream

#: A row is left out if it has this many tokens of the target's own text, or no others.
_LEAK = 5


def select_from_corpus(
    corpus: Corpus,
    verbatim: Verbatim | None,
    target: Corpus,
    request: Request,
    reader: Reader,
    warnings: Warnings,
) -> Selection:
    writer = Output(corpus, verbatim, request.to, request.unit) if request.output else None
    pool = Units.of(corpus, verbatim, request.unit)
    tokens, budget = pool.sizes["tokens"], request.budget(pool.count)
    strata = None
    if request.stratify:
        groups = groups_in_corpus(corpus, verbatim, request.stratify, "stratify")
        strata = checked_strata(_of_units(groups, pool), request.stratify)
    own_tokens = pool.total(corpus.lengths * own_sentences(target, corpus))
    states = np.select([tokens == 0, own_tokens >= np.minimum(tokens, _LEAK)], [EMPTY, OWN_TEXT], ELIGIBLE)

    scores, words = None, word_table()
    if request.method == "keywords":
        texts, target_texts = [""] * pool.count, spaced(target)
        numbers, joined = pool.joined()
        for number, text in zip(numbers.tolist(), spaced(joined), strict=True):
            texts[number] = text
        keywords = Keywords.of(string_array(target_texts), request.options.lowercase)
        with scores_of([shard_of_texts(texts, corpus.name)], keywords, target_texts, request, reader) as file:
            ranked, weights = rank_rows(file, None), file.word_weights()
        scores = pd.Series(ranked.scores, name="score")
        states[(ranked.states == DUPLICATE) & (states == ELIGIBLE)] = DUPLICATE
        order = ranked.order[states[ranked.order] == ELIGIBLE]
    report_left_out(states, corpus.name, pool.kind, warnings)
    if request.method != "keywords":
        fits = np.all([states == ELIGIBLE, *(pool.sizes[name] <= n for name, n in budget.items())], axis=0)
        check_some_fit(fits, corpus.name, pool.kind)
        order = _best_first(pool, np.flatnonzero(fits), target, request)
    chosen = fill_budget(order, tokens, pool.sizes["sentences"], budget, strata, request.method == "keywords")
    check_some_fit(chosen, corpus.name, pool.kind)
    indices = np.flatnonzero(chosen)
    if request.method == "keywords":
        in_chosen = Counts(keywords)
        in_chosen.add(keywords.match(string_array(texts[number] for number in indices)))
        words = word_table(strongest_words(weights, keywords, in_chosen, N_WORDS))

    sizes = _sizes(pool, indices, target, request)
    if writer:
        writer.write(request.output, indices)
    return Selection(
        indices=indices,
        unit=pool.kind,
        sizes=sizes,
        method=request.method,
        measure=request.measure.id,
        sources=source_table(_of_units(groups_in_corpus(corpus, None, "domain", ""), pool), tokens, chosen),
        words=words,
        scores=scores,
        _read_corpus=lambda: corpus.take(pool.sentences_of(indices)),
    )


def spaced(corpus: Corpus) -> list[str]:
    """Return each sentence as its tokens with spaces between them."""
    return [" ".join(sentence.words) for sentence in corpus.sentences()]


def _of_units(of_sentences: Groups, pool: Units) -> Groups:
    ids = np.zeros(pool.count, np.int16)
    ids[pool.ids] = of_sentences.ids
    return Groups(of_sentences.names, ids)


def _best_first(pool: Units, on_offer: Ints, target: Corpus, request: Request) -> Ints:
    """Return units in the order in which a method other than keywords takes them."""
    numbers, joined = pool.joined()
    shuffle = stream(request.seed, "select").permutation(len(numbers))
    shuffle = shuffle[np.isin(numbers[shuffle], on_offer)]
    shuffled, target = comparable([joined.take(shuffle), target], request.options.lowercase)
    with task("Selecting", len(shuffle)) as progress:
        if request.method == "sequential":
            order = select_sequentially(
                shuffled,
                target,
                request.measure,
                request.options,
                request.epsilon,
                request.step,
                progress.update,
            )
        elif request.method == "greedy":
            # No choice within the budget has more tokens than this, so the method can stop there.
            budget = {} if request.stratify else request.budget(pool.count)
            n_longest = min(budget.get(name, pool.count) for name in ("rows", "sentences"))
            most_tokens = budget.get("tokens", int(np.sort(shuffled.lengths)[-n_longest:].sum()))
            order = greedy_order(shuffled, target, most_tokens, request.measure.parameter or 0)
        elif request.method == "moore-lewis":
            order = moore_lewis_order(shuffled, target)
        else:
            order = np.arange(len(shuffle))
    return numbers[shuffle[order]]


def _sizes(pool: Units, chosen: Ints, target: Corpus, request: Request) -> pd.DataFrame:
    whole, target = comparable([pool.corpus, target], request.options.lowercase)
    test = Profile(target)
    sizes = {}
    for name, units in (("pool", np.arange(pool.count)), ("selected", chosen)):
        train = Profile(whole.take(pool.sentences_of(units)))
        distance = apply_by_id(request.measure, test, train, request.options)
        sizes[name] = {**pool.size_of(units), "distance": distance}
    return pd.DataFrame.from_dict(sizes, orient="index")
