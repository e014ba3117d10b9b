"""The design for entities and sentiment, and the two corpora of sentiment."""

import io
import tarfile

import pytest
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from scipy import stats

from domainsim.errors import counted
from domainsim.plotting.style import render
from domainsim.replication.datasets.extraction import extract
from domainsim.replication.datasets.fetching import content_digest, fetch, pack
from domainsim.replication.datasets.manifest import MIRROR_VARIABLE, manifest
from domainsim.replication.evidence import wording
from domainsim.replication.report.layout import grid
from domainsim.replication.report.page import TEMPLATES
from domainsim.replication.sections.other_tasks.figures import score_by_target
from domainsim.replication.sections.other_tasks.runs import task_runs
from domainsim.replication.sections.other_tasks.section import ENTITIES_PART
from domainsim.replication.sections.other_tasks.tables import task_tables, write_results
from domainsim.replication.study.config.roles import Role
from domainsim.replication.study.taggers import TaggerSettings
from domainsim.tables import read_tables, write_table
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


@pytest.mark.parametrize("has_entities", [False, True])
def test_the_page_answers_from_the_tables_or_says_that_it_cannot(synthetic, tmp_path, has_entities):
    runs = task_runs(
        with_entities(synthetic), Role(size=1000), [TaggerSettings("majority", {})], "span-f1", [1]
    )
    write_table(runs.assign(task="entities"), tmp_path / "runs.tsv")
    paths = [tmp_path / f"{name}.tsv" for name in (*ENTITIES_PART.tables, *ENTITIES_PART.figures)]
    write_results([tmp_path / "runs.tsv"] * has_entities, paths)
    tables = read_tables(paths)
    render(score_by_target, tables["entities-pairs"], [tmp_path / "figure.svg"])
    assert ("Span F1" if has_entities else "No corpus") in (tmp_path / "figure.svg").read_text()

    loader = FileSystemLoader([TEMPLATES, ENTITIES_PART.file("")])
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    environment.filters["counted"] = counted
    environment.globals |= {"grid": grid, "image": str, "tagger_label": str, "FIGURES": ENTITIES_PART.figures}
    page = environment.get_template("page.html").render(
        tables=tables, DEFAULT_READING="default", wording=wording, config={"panel_options": {"seeds": 1}}
    )
    answers = map(wording.figures, tables["entities-evidence"].to_dict("records"))
    assert f"on synthetic, with r² {next(answers)}" in page if has_entities else "This run cannot say" in page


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
