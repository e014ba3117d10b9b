import pandas as pd

from domainsim.replication.report.layout import beside


def test_our_rows_come_first_with_the_published_values_as_printed():
    ours = pd.DataFrame({"measure": ["js", "new"], "r2": [0.63581, float("nan")]})
    published = pd.DataFrame({"measure": ["kl", "js"], "r2": ["0.870", "0.416"]})
    grid = beside(ours, published, ["measure"])
    rows = [[cell.text for cell in row] for row in grid.rows]
    assert (rows, grid.n_published) == ([["js", "0.636", "0.416"], ["new", "", ""], ["kl", "", "0.870"]], 1)
