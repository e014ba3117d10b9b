# The study and its members, and the functions with which rules name their inputs and settings.
#
# Every rule has the wildcard `member`: the folder below results/ of the study, of a corpus and seed of
# its panel, or of one of its variants.
# So most functions here return a function of the wildcards, which Snakemake calls for each job.

import json
import re
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from snakemake.exceptions import WorkflowError

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.replication.study.config.roles import other_unit
from domainsim.replication.datasets.manifest import local_state, manifest
from domainsim.errors import DomainsimError
from domainsim.files import PACKAGE, PROJECT, read_json
from domainsim.learners.registry import headline_tagger
from domainsim.measures.registry import parse_measure
from domainsim.replication.sections.encoder.section import ENCODER
from domainsim.replication.sections.panel.section import PANEL_PARTS
from domainsim.replication.report.closing import closing_message
from domainsim.replication.report.section import OVERVIEW
from domainsim.replication.engine.clusters import prepare_status_command
from domainsim.replication.engine.contents import content_digest
from domainsim.replication.engine.dag import (
    asks_for_report,
    deploys_software,
    drop_default_rate_limit,
    is_dry_run,
    make_failed_jobs_due,
    runs_jobs_itself,
)
from domainsim.replication.engine.display import RunDisplay
from domainsim.digests import fingerprint
from domainsim.replication.engine.interpreter import quote_interpreter
from domainsim.replication.engine.sharing import SharedFiles
from domainsim.replication.engine.warm import start_warm_process
from domainsim.replication.sections.homogeneity.settings import RANDOM_PART_MEASURES
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.groups import GROUPS
from domainsim.replication.study.inputs import DOWNLOADED_BNC, missing_corpora, wants_download
from domainsim.replication.study.loading import (
    corpus_label,
    corpus_names,
    load_study,
    own_corpora,
    own_source,
    roles,
)
from domainsim.replication.study.members import (
    DEFAULT_READING,
    panel_members,
    robustness_variants,
    why_not_in_the_panel,
)
from domainsim.replication.study.plan import OUTLINES, obstacle, presumed_plan
from domainsim.replication.study.published_files import published_path
from domainsim.replication.study.taggers import configured_tagger
from domainsim.replication.study.targets import numbered_parts

quote_interpreter()
DISPLAY = RunDisplay(workflow)

try:
    STUDY = load_study(config, SECTIONS)
    OWN_FILES = own_corpora(STUDY)
    PANEL = panel_members(STUDY, SECTIONS)
except DomainsimError as error:
    raise WorkflowError(str(error)) from None

VARIANTS = robustness_variants(STUDY, SECTIONS)
# Each member's config, by its folder. A file that members share is in the folder of the first.
MEMBERS = {STUDY.study: STUDY, **{folder: member.config for folder, member in PANEL.items()}, **VARIANTS}
SHARED_FILES = SharedFiles(workflow, MEMBERS)

NEEDS = {name: section.needs for name, section in SECTIONS.items()}
PARTS = {**SECTIONS, **PANEL_PARTS, "overview": OVERVIEW, "encoder": ENCODER}
SECTION_OF_FIGURE = {figure: section for section in PARTS.values() for figure in section.figures}
# The taggers that run on stored vectors: `encoder`, unless a plugin has that name.
ON_VECTORS = {"encoder"} - STUDY.plugins.keys()
FIGURE_KINDS = ("tsv", "svg", "pdf")
ENVIRONMENT = "../envs/domainsim.yaml"
JOB_SCRIPT = "../scripts/job.py"
# The priority of the longest jobs, which start first so that no core waits for them at the end.
LONG = 10
# That of the jobs which others wait for, and of those named by `first_if`.
FIRST = 20
# That of the jobs that lead to a plan. With these done first, a bad corpus stops a run early, and the
# number of jobs is known early.
READING = 30


include: "common/wildcards.smk"
include: "common/jobs.smk"
include: "common/inputs.smk"
include: "common/results.smk"
include: "common/panel.smk"


wildcard_constraints:
    equal="sentences|tokens",
    fold=r"\d+",
    group=r"\d+",
    member=any_of(MEMBERS),
    role="[a-z]+",
    tagger=r"[\w-]+",
