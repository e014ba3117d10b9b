"""`select` by keywords, as users run it, and the groups and options of `rank`."""

import gzip
import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import domainsim as ds
from domainsim.api import select_stream
from domainsim.io.rows import batches
from domainsim.methods.selection import passes
from support.pools import POOL, TARGET, write_pool

FLAGS = ["--target", "target.txt", "-o", "out.jsonl"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pool(tmp_path)


def chosen_ids(path="out.jsonl"):
    return [json.loads(line)["id"] for line in Path(path).read_text().splitlines()]


def test_a_budget_gets_keywords_which_finds_the_targets_domain_and_says_why(command):
    status, out, err = command("select", "pool.jsonl", *FLAGS, "--fraction", 0.1, "--json")
    result = json.loads(out)
    assert (status, result["method"], result["selected"]["rows"]) == (0, "keywords", 60), err
    assert result["sources"][0] == {"source": "sea", "pool": 200, "selected": 60}
    assert {word["word"][:3] for word in result["words"]} == {"sea"}
    lines = Path("pool.jsonl").read_bytes().splitlines(keepends=True)
    assert Path("out.jsonl").read_bytes() == b"".join(lines[number] for number in chosen_ids())
    assert ds.select(POOL, target=TARGET).method == "sequential"
    assert ds.select(POOL, target=TARGET, rows=5, measure="js").method == "sequential"


@pytest.mark.parametrize("is_sampled", [False, True])
def test_the_choice_does_not_depend_on_threads_batches_files_or_formats(command, monkeypatch, is_sampled):
    whole = ds.select(POOL, target=TARGET, rows=250)
    if is_sampled:
        monkeypatch.setattr(passes, "SAMPLE_TOKENS", 300)
        monkeypatch.setattr(passes, "SAMPLE_TARGETS", 0)
    expected = ds.select(POOL, target=TARGET, rows=250, jobs=1)
    assert expected.scores.equals(whole.scores) != is_sampled
    monkeypatch.setattr(batches, "BATCH_BYTES", 1000)
    monkeypatch.setattr(select_stream.Request, "jobs", 3)  # however many cores there are
    POOL[:100].to_csv("a.csv", index=False)
    POOL[100:300].to_parquet("b.parquet")
    with pa.output_stream("c.jsonl.zst") as file:
        file.write(POOL[300:].to_json(orient="records", lines=True).encode())
    for pool in (["pool.jsonl"], ["shards"], ["a.csv", "b.parquet", "c.jsonl.zst"]):
        assert ds.select(pool, target="target.txt", rows=250).scores.equals(expected.scores)
        command("select", *pool, *FLAGS, "--rows", 250)
        assert list(map(int, chosen_ids())) == expected.indices.tolist()


def test_a_large_file_with_little_text_is_counted_in_full(monkeypatch):
    monkeypatch.setattr(passes, "_BYTES_PER_TOKEN", 0)
    assert ds.select("pool.jsonl", target=TARGET, rows=1).scores.equals(
        ds.select(POOL, target=TARGET, rows=1).scores
    )


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_rows_keep_their_format(command, suffix):
    getattr(POOL, f"to_{suffix}")(f"pool.{suffix}", index=False)
    command("select", f"pool.{suffix}", "--target", "target.txt", "--rows", 9, "-o", f"out.{suffix}")
    chosen = getattr(pd, f"read_{suffix}")(f"out.{suffix}")
    pd.testing.assert_frame_equal(chosen, ds.select(POOL, target=TARGET, rows=9).rows.reset_index(drop=True))


def test_a_dataframe_gives_rows_and_scores_on_its_index():
    pool = POOL.set_index(POOL["id"].map("row {}".format))[::-1]
    result = ds.select(pool, target=TARGET, rows=10)
    assert set(result.rows.index) == set(result.scores.nlargest(10).index)
    assert result.scores.index.equals(pool.index)
    assert result.corpus.n_tokens == result.sizes.loc["selected", "tokens"]


def test_a_budget_goes_neither_to_short_rows_nor_to_duplicates():
    best = ds.select(POOL, target=TARGET, rows=1).rows["text"].item()
    pool = [*POOL["text"], *[best, f" {best}\n"] * 20, *(f"sea{number}" for number in range(40)), ""]
    result = ds.select(pool, target=TARGET, rows=30)
    assert len(result.indices) == 30
    assert result.indices.max() < len(POOL)
    assert "40 rows with the same text" in " ".join(result.warnings)
    assert 490 <= ds.select(pool, target=TARGET, tokens=500).sizes.loc["selected", "tokens"] <= 500


@pytest.mark.parametrize("arguments", [{}, {"method": "greedy"}, {"sentences": 10_000}])
@pytest.mark.parametrize("field", ["label", "domain"])
def test_stratify_keeps_the_shares(arguments, field):
    rows = ds.select(POOL, target=TARGET, fraction=0.1, stratify=field, **arguments).rows
    assert rows[field].value_counts().to_dict() == (POOL[field].value_counts() // 10).to_dict()


def test_the_targets_own_text_is_left_out_but_not_what_any_text_may_have():
    formula = "This message was sent to you by the keeper of the light."
    target = [*TARGET, "Thank you.", formula, formula]
    extra = [
        TARGET[0],
        f"{POOL['text'][1]} {TARGET[1]} {POOL['text'][2]}",
        "Thank you.",
        f"{formula} {'a ' * 30}",
    ]
    chosen = ds.select([*extra, *POOL["text"]], target=target, fraction=1).indices
    assert chosen[:3].tolist() == [2, 3, 4]
    assert ds.select(
        ["A fog.", "A hen.", "A cow."], target=["A fog.", "A hen."], rows=3
    ).indices.tolist() == [2]
    with pytest.raises(ds.DomainsimError, match="only the target's own text"):
        ds.select("target.txt", target="target.txt", rows=3)
    with pytest.raises(ds.DomainsimError, match="only the target's own text"):
        ds.select(TARGET, target="target.txt", rows=3)


def test_saved_scores_serve_another_budget_until_something_changes(command, monkeypatch):
    def select(*flags):
        return command("select", "pool.jsonl", *FLAGS, "--scores", "s.parquet", *flags)

    select("--rows", 5)
    expected = ds.select(POOL, target=TARGET, tokens=900, stratify="label")
    assert pd.read_parquet("s.parquet")["score"].equals(expected.scores)
    with monkeypatch.context() as patch:
        patch.delattr(select_stream, "count_pool")
        assert select("--tokens", 900, "--stratify", "label")[1].rstrip() == repr(expected)
    assert chosen_ids() == expected.indices.tolist()
    for name in ("pool.jsonl", "target.txt"):
        Path(name).write_text(Path(name).read_text().replace("sea1", "sea2", 1))
        assert "scored anew" in select("--rows", 5)[2]
    assert "scored anew" in select("--rows", 5, "--set", "lowercase=true")[2]

    table = pq.read_table("s.parquet")
    about = json.loads(table.schema.metadata[b"domainsim"])
    assert about["version"] == 1
    pq.write_table(
        table.replace_schema_metadata({"domainsim": json.dumps(about | {"version": 2})}), "s.parquet"
    )
    assert "Upgrade domainsim" in select("--rows", 5)[2]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--scores", "mine.parquet"], "is not a whole file of scores"),
        (["--scores", "scores.csv"], "Name it scores.parquet"),
        (["--scores", "same", "-o", "same"], "both the scores and the rows"),
        (["--scores", "s", "--method", "random"], "are for the method keywords"),
        (["--stratify", "lable"], "has no field 'lable', but: id"),
        (["--set", "lm_order=2"], "only the option lowercase"),
        (["--profile", "slurm"], "needs --scores"),
        (["-o", "pool.jsonl"], "would be overwritten"),
    ],
)
def test_wrong_flags_change_no_file(command, flags, message):
    POOL.to_parquet("mine.parquet")
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    status, _, err = command("select", "pool.jsonl", *FLAGS, "--rows", 5, *flags)
    assert status == 2
    assert message in err
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_broken_row_is_named_and_nothing_is_written(command, monkeypatch, jobs):
    monkeypatch.setattr(batches, "BATCH_BYTES", 5000)
    lines = Path("pool.jsonl").read_bytes().splitlines(keepends=True) * 3
    Path("shards/3.jsonl.gz").write_bytes(gzip.compress(b"".join([*lines, b'{"text": "a" "b"}\n', b"{\n"])))
    before = set(Path().iterdir())
    status, _, err = command("select", "shards", *FLAGS, "--rows", 5, "--scores", "s", "--jobs", jobs)
    assert status == 2
    assert f"{Path('shards/3.jsonl.gz')}, line 1801: " in err
    assert set(Path().iterdir()) == before


def test_a_folders_strays_are_left_out(command):
    Path("shards/_SUCCESS").touch()
    Path("shards/info.json").write_text('{"description": "A pool of texts."}')
    _, out, err = command("select", "shards", *FLAGS, "--rows", 5, "--json")
    assert json.loads(out)["pool"]["rows"] == len(POOL)
    assert "left out 1 file" in err


def test_a_folder_gets_a_file_for_each_shard(command):
    flags = ["--target", "target.txt", "--rows", 2]
    command("select", "shards", *flags, "-o", "one.jsonl")
    for _ in range(2):
        assert command("select", "shards", *flags, "-o", "chosen/")[0] == 0
    parts = [gzip.decompress(Path(f"chosen/{number}.jsonl.gz").read_bytes()) for number in range(3)]
    assert b"".join(parts) == Path("one.jsonl").read_bytes()
    assert ds.select("chosen", target=TARGET, rows=5).sizes.loc["pool", "rows"] == 2
    assert "would be read with them" in command("select", "pool.jsonl", *flags, "-o", "chosen")[2]
    assert command("select", "shards", *flags, "-o", "shards")[0] == 2


def test_a_row_without_text_is_named():
    Path("pool.jsonl").write_text(Path("pool.jsonl").read_text() + '\n{"id": 600}\n')
    result = ds.select("pool.jsonl", target=TARGET, fraction=1)
    assert result.warnings == ("pool.jsonl: left out 1 row without text, the first at pool.jsonl, line 602.",)
    assert pickle.loads(pickle.dumps(result)).corpus.n_sentences == 600


def test_several_files_of_sentences_are_one_pool(command):
    for name in ("sea", "farm"):
        Path(f"{name}.txt").write_text("\n".join(POOL["text"][POOL["domain"] == name]))
    flags = ["--target", "target.txt", "--rows", 5, "-o", "out.txt", "--json"]
    result = json.loads(command("select", "farm.txt", "sea.txt", *flags)[1])
    assert [tuple(row.values()) for row in result["sources"]] == [("sea", 200, 5), ("farm", 200, 0)]
    assert set(Path("out.txt").read_text().split("\n")) <= {"", *POOL["text"]}


@pytest.mark.parametrize("method", ["keywords", "greedy", "sequential"])
def test_select_takes_the_option_lowercase(method):
    pool = ["Hay and oats lay there.", "THE FOG HID THE TIDE."]
    for lowercase in (False, True):
        result = ds.select(
            pool,
            target=["the fog hid the tide and"],
            method=method,
            rows=2 if method == "sequential" else 1,
            lowercase=lowercase,
        )
        if method == "sequential":
            expected = ds.distance(["the fog hid the tide and"], pool, lowercase=lowercase)
            assert result.sizes.loc["pool", "distance"] == pytest.approx(expected)
        else:
            assert result.indices.tolist() == [int(lowercase)]


def test_rank_takes_any_column_a_groupby_and_the_measures_options(command):
    table = POOL.rename(columns={"domain": "genre"})
    table.to_csv("table.csv", index=False)
    expected = ds.rank(TARGET, POOL).ranking
    for ranking in (
        ds.rank(TARGET, table, by="genre").ranking,
        ds.rank(TARGET, table.groupby("genre")).ranking,
        ds.rank(TARGET, table.groupby(["genre"])["text"]).ranking,
        pd.DataFrame(
            json.loads(command("rank", "target.txt", "table.csv", "--by", "genre", "--json")[1])["ranking"]
        ),
    ):
        assert ranking["corpus"].tolist() == expected["corpus"].tolist()
        assert np.allclose(ranking["whole"], expected["whole"])
    Path("loud.txt").write_text("\n".join(TARGET).upper())
    ranked = json.loads(command("rank", "loud.txt", "pool.jsonl", "--set", "lowercase=true", "--json")[1])
    assert [row["whole"] for row in ranked["ranking"]] == pytest.approx(expected["whole"].tolist())
    assert "has no field 'kind'" in command("rank", "target.txt", "table.csv", "--by", "kind")[2]
