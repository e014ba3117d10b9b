import lxml.etree
import pandas as pd
import pytest
from matplotlib.figure import Figure

from domainsim.plotting import fonts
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


def points_named(*names):
    return pd.DataFrame({"train_domain": names, "test_domain": names, "accuracy": 90, "tagger": "mbt"})


@pytest.mark.filterwarnings("error")
def test_a_script_that_no_font_has_stays_text_in_the_svg_and_gets_one_warning(tmp_path, monkeypatch, caplog):
    manager = fonts.font_manager.fontManager
    monkeypatch.setattr(manager, "ttflist", [font for font in manager.ttflist if "DejaVu" in font.name])
    render(accuracies, points_named("新闻", "小说"), [tmp_path / "figure.svg", tmp_path / "figure.pdf"])
    texts = lxml.etree.parse(tmp_path / "figure.svg").xpath("//*[local-name()='text']/text()")
    assert {"新闻", "小说"} <= set(texts)
    (message,) = caplog.messages
    assert "figure.pdf: no installed font has" in message


@pytest.mark.filterwarnings("error")
def test_another_installed_font_supplies_what_the_default_lacks(tmp_path, caplog):
    script_g = "\u210a"  # Matplotlib's STIX fonts have it
    assert fonts.fonts_for(["news"]).families == [fonts.DEFAULT_FONT]
    assert len(fonts.fonts_for([script_g]).families) == 2
    render(accuracies, points_named(script_g, "news"), [tmp_path / "figure.svg", tmp_path / "figure.pdf"])
    assert not caplog.messages
