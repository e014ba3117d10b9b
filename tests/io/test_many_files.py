"""A folder of many small files gives what one file gives."""

import random

import pytest

from domainsim import read_corpus
from domainsim.api.stats import count
from domainsim.io.builder import Column
from support.licensed import put


def test_each_file_is_a_domain_with_its_own_size(tmp_path):
    sizes = {f"{number:03}": 1 + number % 7 for number in range(300)}
    for name, size in sizes.items():
        put(tmp_path / f"{name}.txt", f"I said {name}, sir. " * size)
    expected = {name: {"tokens": 6 * size, "sentences": size} for name, size in sizes.items()}
    assert count([read_corpus(tmp_path)]).domains == expected


@pytest.mark.parametrize("seed", range(5))
def test_a_column_keeps_its_order_however_it_is_filled(seed):
    draw = random.Random(seed)
    whole = Column()
    expected = []
    for _ in range(30):
        part = draw.choice([whole, Column()])
        for _ in range(3):
            strings = [str(draw.randrange(200)) for _ in range(draw.choice([0, 5, 700]))]
            part.extend(strings)
            expected += strings
        if part is not whole:
            whole.absorb(part)
    assert len(whole) == len(expected)
    vocabulary, ids = whole.finish()
    assert vocabulary.decode(ids) == expected
