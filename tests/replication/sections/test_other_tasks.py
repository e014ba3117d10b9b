"""The design for entities and sentiment, and the two corpora of sentiment."""

import io
import tarfile

import pytest
from scipy import stats

from domainsim.replication.datasets.extraction import extract
from domainsim.replication.datasets.fetching import content_digest, fetch, pack
from domainsim.replication.datasets.manifest import MIRROR_VARIABLE, manifest
from domainsim.replication.sections.other_tasks.runs import task_runs
from domainsim.replication.sections.other_tasks.tables import task_tables
from domainsim.replication.study.config.roles import Role
from domainsim.replication.study.taggers import TaggerSettings
from support.licensed import put
from support.server import serving
from support.tasks import with_entities

FILES = {
    "vader": {
        "tweets_GroundTruth.txt": b"1\t2.5\tSo good!\r\n2\t0.2\tIt is Monday.\r\n3\t-0.5\tNot for me",
        "nytEditorialSnippets_GroundTruth.txt": b"1_1\t-3\tA disgrace.\r\n",
    },
    "dmaste": {
        "toy/dev.txt": b"Fun but small####[([-1], [0], 'POS'), ([-1], [2], 'NEG')]####Toys\n"
        b"So good !####[([-1], [1], 'POS'), ([-1], [2], 'NEU')]####Toys\n",
        "pet/test.txt": b"It smells####[([0], [1], 'NEG')]####Pets\n",
    },
}
READ = {
    "vader": {"nyt": ["negative"], "tweets": ["positive", "negative"]},
    "dmaste": {"pet": ["negative"], "toy": ["positive"]},
}


def test_the_effects_are_those_of_the_claims_and_random_parts_lie_nearer(synthetic):
    models = [TaggerSettings("majority", {})]
    runs = task_runs(with_entities(synthetic), Role(size=2000), models, "span-f1", seeds=[1, 2])
    evidence, scores, points = task_tables(runs.assign(task="entities"))
    effects = evidence.set_index(["id", "reading"])["effect"]

    def per_target(parts):
        targets = runs[runs["parts"] == parts].groupby(["seed", "test_domain"])
        r = [stats.pearsonr(rows["kl"], rows["accuracy"])[0] for _, rows in targets]
        return sum(-one * abs(one) for one in r) / len(r)

    assert effects["C38", "default"] == pytest.approx(per_target("domains"))
    assert effects["C38", "random-parts"] == pytest.approx(per_target("domains") - per_target("random"))
    assert len(effects) == 8
    assert evidence["effect"].notna().all()
    assert evidence["low"].iloc[0] < effects["C01", "default"] < evidence["high"].iloc[0]
    distances = runs.groupby("parts")["kl"].mean()
    assert distances["random"] < distances["domains"]
    sizes = runs.loc[runs["parts"] == "random", "tokens"]
    assert sizes.max() < 1.2 * sizes.min()
    assert (len(points), scores["baseline"].item(), scores["metric"].item()) == (12, 0, "span-f1")


@pytest.mark.parametrize("name", FILES)
def test_sentiment_is_fetched_as_its_origin_lays_it_out_and_read(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv(MIRROR_VARIABLE, raising=False)
    files, entry = FILES[name], manifest()[name]
    with tarfile.open(tmp_path / "all.tar.gz", "w:gz") as archive:
        for path, content in files.items():
            put(tmp_path / entry.folder / path, content.decode())
            member = tarfile.TarInfo(f"{entry.folder}/{path}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    monkeypatch.setattr(type(entry), "listed_files", lambda _: list(files))
    with serving(tmp_path) as (url, _):
        changes = {"url": url if entry.file_list else f"{url}/all.tar.gz", "digest": content_digest(files)}
        pack(fetch({name: entry.model_copy(update=changes)})[name], tmp_path / "fetched.zip")

    corpus = extract(tmp_path / "fetched.zip", name, entry)
    labels = {domain: [tags[0] for _, tags in corpus.domain(domain).sentences()] for domain in corpus.domains}
    assert (labels, corpus.labels_texts) == (READ[name], True)
