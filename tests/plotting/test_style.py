import pandas as pd
import pytest
from matplotlib.figure import Figure

from domainsim.plotting.heatmaps import accuracies
from domainsim.plotting.style import render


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
