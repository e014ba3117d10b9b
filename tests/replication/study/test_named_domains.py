import pytest

from domainsim.replication.study.config.named_domains import NamedDomains
from domainsim.replication.study.named_domains import named_domains


@pytest.mark.parametrize(
    ("science", "warning"),
    [
        ("synthetic-b", ""),
        ("synthetc-b", "named_domains.science: unknown domain 'synthetc-b'. Did you mean 'synthetic-b'?"),
        ("synthetic-a", "named_domains.science: 'synthetic-a' is the other domain"),
    ],
)
def test_a_named_domain_is_not_replaced_in_silence(synthetic, caplog, science, warning):
    named = named_domains(synthetic, NamedDomains(imaginative="synthetic-a", science=science))
    assert named["science"] in synthetic.domains[1:]
    assert warning in caplog.text
    assert len(caplog.records) == bool(warning)
