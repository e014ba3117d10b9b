# The study and its members, and the functions with which rules name their inputs and settings.
#
# Every rule has the wildcard `member`: the folder below results/ of the study, or of one of its variants.
# So most functions here return a function of the wildcards, which Snakemake calls for each job.

import json
import re
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from snakemake.exceptions import WorkflowError

from domainsim.config.defaults import DEFAULT_MEASURE
from domainsim.corpus.datasets.manifest import local_state, manifest
from domainsim.errors import DomainsimError
from domainsim.files import PACKAGE, PROJECT, read_json
from domainsim.learners.registry import headline_tagger
from domainsim.measures.registry import parse_measure
from domainsim.report.closing import closing_message
from domainsim.runtime.contents import content_digest
from domainsim.runtime.dag import is_dry_run, make_failed_jobs_due
from domainsim.runtime.fingerprint import fingerprint
from domainsim.runtime.sharing import SharedFiles
from domainsim.sections.registry import SECTIONS
from domainsim.study.groups import GROUPS
from domainsim.study.inputs import own_paths
from domainsim.study.loading import corpus_label, corpus_names, load_study, own_corpora, roles
from domainsim.study.members import robustness_variants
from domainsim.study.plan import obstacle, presumed_plan
from domainsim.study.published import published_path
from domainsim.study.roles import other_unit
from domainsim.study.taggers import configured_tagger
from domainsim.study.targets import numbered_parts

try:
    STUDY = load_study(config, SECTIONS)
    OWN_FILES = own_corpora(STUDY)
except DomainsimError as error:
    raise WorkflowError(str(error)) from None

VARIANTS = robustness_variants(STUDY, SECTIONS)
# Each member's config, by its folder. The study comes first, so it holds the files that are shared.
MEMBERS = {STUDY.study: STUDY, **VARIANTS}
SHARED_FILES = SharedFiles(workflow, MEMBERS)

NEEDS = {name: section.needs for name, section in SECTIONS.items()}
SECTION_OF_FIGURE = {figure: section for section in SECTIONS.values() for figure in section.figures}
FIGURE_KINDS = ("tsv", "svg", "pdf")
ENVIRONMENT = "../envs/domainsim.yaml"
JOB_SCRIPT = "../scripts/job.py"
# The priority of the longest jobs, which start first so that no core waits for them at the end.
LONG = 10


include: "common/wildcards.smk"
include: "common/jobs.smk"
include: "common/inputs.smk"
include: "common/results.smk"


wildcard_constraints:
    equal="sentences|tokens",
    fold=r"\d+",
    group=r"\d+",
    member=any_of(MEMBERS),
    role="[a-z]+",
    tagger=r"[\w-]+",
