"""compare, export and verify on the results of a release. tests/manual/test_own_study.py has today's."""

import json
import shutil
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
import yaml
from scipy import stats

import domainsim
from domainsim.files import PROJECT, read_json, write_json
from domainsim.replication.report.differences import difference
from domainsim.replication.report.latex import escaped
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.loading import load_study
from support.licensed import put


@pytest.fixture
def old(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(PROJECT / "tests/compatibility/released/results", tmp_path / "results/old")


def jackknifed(values, names, statistic=np.mean):
    return pd.Series(
        [statistic(values), *(statistic(np.delete(values, i, 0)) for i in range(len(names)))], ["", *names]
    )


def test_on_the_same_domains_a_difference_of_means_has_the_paired_t_interval():
    a, b = np.random.default_rng(1).normal(size=(2, 6))
    found = difference(jackknifed(a, "uvwxyz"), jackknifed(b, "uvwxyz")[::-1])
    assert found == pytest.approx((np.mean(b - a), *stats.ttest_rel(b, a).confidence_interval()))


def test_on_other_domains_the_variances_add_up_and_on_three_there_is_no_interval():
    a, b = np.arange(5.0), np.arange(7.0) ** 2
    value, low, _ = difference(jackknifed(a, "abcde"), jackknifed(b, "tuvwxyz"))
    assert value - low == pytest.approx(stats.t.ppf(0.975, 4) * np.hypot(stats.sem(a), stats.sem(b)))
    assert np.isnan(difference(jackknifed(a[:3], "abc"), jackknifed(a, "abcde"))[1:]).all()


def test_released_results_compare_by_their_verdicts(old, command):
    new = shutil.copytree(old, old.with_name("new"))
    provenance = read_json(old / "provenance.json")
    seed = provenance["config"]["seed"]
    write_json(new / "provenance.json", provenance | {"config": provenance["config"] | {"seed": 7}})
    put(new / "claims.tsv", "id\tverdict\nC01\tweaker\n")
    found = json.loads(command("compare", "old", new, "--json")[1])
    assert found["settings"] == {"seed": [seed, 7]}
    first, second = found["claims"][:2]
    assert (first["verdicts"][1], first["difference"], second["verdicts"][1]) == ("weaker", None, None)
    assert "weaker" in command("compare", "old", "new")[1]


def test_released_results_go_to_latex_with_todays_signs_and_the_published_values(old):
    put(old / "tables/table-3.4.tsv", "measure\tr\tr2\tcorpus\nrenyi:0.99\t0.91234\t0.83237\tR&D_1\n")
    text = domainsim.export("old", to="latex", output="all.tex").files[0].read_text()
    assert r"renyi:0.99 & $-$0.912 & 0.832 & $-$0.99" in text
    assert r"Corpus: R\&D\_1." in text
    assert "C37 & " in text


def test_an_edited_export_and_the_run_itself_are_not_overwritten(old, command):
    put(domainsim.export("old", "claims", to="latex", output="paper").files[0], "my caption")
    assert "has been edited" in command("export", "old", "--to", "latex", "-o", "paper")[2]
    put(old.parents[1] / "main.tex", "my paper")
    assert "has been edited" in command("export", "old", "--to", "latex", "-o", "main.tex")[2]
    (old.parent / "link.zip").symlink_to(old / "claims.tsv")
    assert "part of the input" in command("export", "old", "--to", "archive", "-o", "results/link.zip")[2]


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        (r"\input{x}", r"\textbackslash{}input\{x\}"),
        ("[a]--5%", r"{[}a{]}-{}-5\%"),
        ("é\u0436", r"é\ifdefined\Umathchar ж\else{[U+0436]}\fi{}"),
    ],
)
def test_text_stays_text(text, latex):
    assert escaped(text) == latex


def test_an_archive_has_no_word_of_the_corpus_and_its_plugin_is_found_beside_its_config(old):
    put(old / "tables/table-1.1.tsv", "domain\tword\nnews\tO'Hara\n")
    cells = '<span class="file">tables/table-1.1.tsv</span></figcaption><table><td>O&#39;Hara</td></table>'
    put(old / "report.html", cells)
    provenance = read_json(old / "provenance.json")
    provenance["config"]["plugins"] = {"mine": {"python": "/home/someone/mine.py:Mine"}}
    provenance["plugin_files"] = {"/home/someone/mine.py": {"sha256": "0" * 64, "code": "class Mine: ..."}}
    write_json(old / "provenance.json", provenance)
    domainsim.export("old", to="archive", output="old.zip")
    with ZipFile("old.zip") as archive:
        assert not any(b"Hara" in archive.read(name) for name in archive.namelist())
        config = load_study(yaml.safe_load(archive.read("config.yaml")), SECTIONS)
        assert archive.read(config.plugins["mine"].python.removesuffix(":Mine")) == b"class Mine: ..."


def test_verify_names_each_file_that_is_changed_missing_or_added(old, command):
    good = domainsim.export("old", to="archive", output="good.zip").files[0]
    assert command("verify", good)[0] == 0
    with ZipFile(good) as source, ZipFile("bad.zip", "w") as bad:
        for name in {*source.namelist(), "extra"} - {"plan.json"}:
            bad.writestr(name, b"" if name in ("claims.tsv", "extra") else source.read(name))
    assert command("verify", "bad.zip")[:2] == (
        3,
        "claims.tsv has changed.\nextra was added.\nplan.json is missing.\n",
    )
    content = good.read_bytes()
    for damaged in (content[:-100], content[:200] + bytes(20) + content[220:]):
        good.write_bytes(damaged)
        assert command("verify", good)[0] == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("compare old half", "results/half: is an unfinished run"),
        ("export half --to archive -o a.zip", "results/half: is an unfinished run"),
        ("verify half", "results/half: is an unfinished run"),
        ("compare old odl", "odl: is no run of the workflow. results/ has: half, old."),
        ("export old stabilty --to latex -o a", "unknown table 'stabilty'. Did you mean 'stability'?"),
        ("export old --to word -o a", "unknown export format 'word'"),
        ("export old --to archive -o a.tar", "Name it .zip."),
        ("verify old", "kept no checksums"),
        ("verify results/old/claims.tsv", "is no zip file"),
    ],
)
def test_bad_input_gets_one_message(old, command, arguments, message):
    write_json(old.with_name("half") / "provenance.json", {"finished": False})
    status, _, said = command(*arguments.split())
    assert (status, said.count("\n")) == (2, 1)
    assert message in said


@pytest.mark.parametrize("domains", [5, 9])
def test_the_interval_of_a_difference_of_r2_covers_it(domains):
    """Two tag sets on synthetic domains: they share the distances, and part of each domain's own offset."""
    draw, names, trials = np.random.default_rng(domains), "abcdefghi"[:domains], 400

    def r2(distance, accuracy, kept):
        pairs = np.outer(kept, kept) & ~np.eye(domains, dtype=bool)
        return np.corrcoef(distance[pairs], accuracy[pairs])[0, 1] ** 2

    found = []
    for _ in range(trials):
        places, offsets = draw.normal(size=(domains, 3)), draw.normal(0, 0.4, (domains, 1))
        distance = np.linalg.norm(places[:, None] - places, axis=2)
        runs = []
        for slope in (1, 0.6):
            noise = offsets + draw.normal(0, 0.2, (domains, 1)) + draw.normal(0, 0.3, distance.shape)
            values = [
                r2(distance, noise - slope * distance, np.arange(domains) != i) for i in range(-1, domains)
            ]
            runs.append(pd.Series(values, ["", *names]))
        found.append(difference(*runs))
    value, low, high = np.transpose(found)
    coverage = np.mean((low <= value.mean()) & (value.mean() <= high))
    assert 0.92 <= coverage < 1
