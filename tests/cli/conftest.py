import pytest

from support.corpora import write_mbt


@pytest.fixture
def files(tmp_path, synthetic):
    """The synthetic domains as a.mbt to d.mbt, in one folder."""
    return [
        write_mbt(synthetic.domain(name), tmp_path / "all" / f"{name[-1]}.mbt") for name in synthetic.domains
    ]
