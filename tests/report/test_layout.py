import pandas as pd
import pytest
from matplotlib.figure import Figure

from domainsim.plotting.heatmaps import accuracies
from domainsim.plotting.style import render
from domainsim.report.layout import beside


def test_our_rows_come_first_with_the_published_values_as_printed():
    ours = pd.DataFrame({"measure": ["js", "new"], "r2": [0.63581, float("nan")]})
    published = pd.DataFrame({"measure": ["kl", "js"], "r2": ["0.870", "0.416"]})
    grid = beside(ours, published, ["measure"])
    rows = [[cell.text for cell in row] for row in grid.rows]
    assert (rows, grid.n_published) == ([["js", "0.636", "0.416"], ["new", "", ""], ["kl", "", "0.870"]], 1)


def test_figures_keep_text_as_text_mark_synthetic_data_and_repeat_exactly(tmp_path):
    names = [r"$\nonsense{$", "<b>"]
    points = pd.DataFrame(
        {"train_domain": names, "test_domain": names, "accuracy": [90, 91], "tagger": "mbt"}
    )
    for folder in "ab":
        paths = [tmp_path / folder / f"figure.{kind}" for kind in ("svg", "pdf")]
        render(accuracies, points.assign(corpus="toy (synthetic)"), paths)
    svg = (tmp_path / "a" / "figure.svg").read_text()
    assert all(text in svg for text in ("Synthetic data", names[0], "&lt;b&gt;"))
    assert all(path.read_bytes() == (tmp_path / "a" / path.name).read_bytes() for path in paths)


@pytest.mark.parametrize(("corpus", "marked"), [("photosynthetic", False), ("synthetic", True)])
def test_a_figure_of_real_text_is_not_marked(tmp_path, corpus, marked):
    render(lambda points: Figure(), pd.DataFrame({"corpus": [corpus]}), [tmp_path / "figure.svg"])
    assert ("Synthetic data" in (tmp_path / "figure.svg").read_text()) == marked
