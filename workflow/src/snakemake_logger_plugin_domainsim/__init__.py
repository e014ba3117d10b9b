"""Snakemake finds a logger plugin by the name of its package. This one is `--logger domainsim`."""

from domainsim.replication.engine.display import QuietLog as LogHandler

__all__ = ["LogHandler"]
