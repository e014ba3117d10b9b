"""The short cuts of `io.rows.batches` give the rows and the messages of the ordinary reader."""

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domainsim.errors import DomainsimError
from domainsim.io.records.table import Field
from domainsim.io.rows import batches
from domainsim.io.rows.opening import open_rows
from domainsim.io.sources import Source

GOOD = b'{"text": "The fog lifted.", "n": 1}'
LINES = [
    *[GOOD] * 6,
    b'{"n": {"text": "inner"}, "text": "caf\\u00e9 \xc3\xa9\\n\\ud83d\\ude00 \xe2\x80\xa8"}',
    *(b'{"text": %s}' % value for value in (b"null", b"5", b'["a", "b"]', b'"\\ud800"', b"NaN", b'"a\tb"')),
    *(b"", b"  ", b"{}", b"[1]", b"{,}", b'{"text": "cut', b'{"text": "a", "text": "b"}', b'{"n": "\xff"}'),
    *(GOOD + b" ", b"\xef\xbb\xbf" + GOOD, GOOD + GOOD, GOOD + b"\r" + GOOD, b'{"n": {}\n, "text": "a"}'),
]


def outcome(read):
    try:
        return read()
    except DomainsimError as error:
        return str(error)


def both_ways(source, rows, name):
    field = Field((name,))

    def in_batches():
        found = list(batches.batches_of(source, rows.origin, rows.dialect, rows.read))
        return [text for batch in found for text in batch.columns([field])[0].to_pylist()], found

    fast = outcome(in_batches)
    plain = outcome(lambda: list(rows))
    if isinstance(plain, str):
        assert fast == plain
        return
    assert fast[0] == batches._ReadRows(plain).columns([field])[0].to_pylist()
    assert repr([row for batch in fast[1] for row in batch.rows()]) == repr(plain)
    assert repr([batch.take(pa.array([0]).to_numpy()).rows() for batch in fast[1]]) == repr(
        [batch.rows()[:1] for batch in fast[1]]
    )


@settings(max_examples=300)
@given(
    lines=st.lists(st.sampled_from(LINES), max_size=4),
    end=st.sampled_from([b"\n", b"\r\n"]),
    mark=st.sampled_from([b"", b"\xef\xbb\xbf"]),
    is_ended=st.booleans(),
    size=st.sampled_from([7, 90, 2**20]),
)
def test_json_lines(tmp_path_factory, lines, end, mark, is_ended, size):
    path = tmp_path_factory.getbasetemp() / "batches.jsonl"
    path.write_bytes(mark + end.join([GOOD, GOOD]))
    # The file is opened before it gets its odd lines, as if they lay far below the start of a large one.
    rows = open_rows(source := Source(path.name, path))
    path.write_bytes(mark + end.join([GOOD, GOOD, *lines]) + end * is_ended)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(batches, "BATCH_BYTES", size)
        both_ways(source, rows, "text")


@pytest.mark.parametrize("name", ["text", "label", "absent"])
def test_parquet(tmp_path, name):
    table = pa.table({"text": ["Fog é", None, ""] * 900, "label": [1, None, 0] * 900})
    pq.write_table(table, path := tmp_path / "a.parquet", row_group_size=2500)
    both_ways(source := Source(path.name, path), open_rows(source), name)
