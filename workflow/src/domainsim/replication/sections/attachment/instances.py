"""Make the attacher's instances once, for all its runs and for the ablation."""

from pathlib import Path

from domainsim.corpus.folds import Folds
from domainsim.learners.attachment.instances import attachments


def write_instances(folds: Path, instances: Path) -> None:
    attachments(Folds.load(folds).corpus).save(instances)
