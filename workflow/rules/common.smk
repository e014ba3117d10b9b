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

from domainsim.config.defaults import DEFAULT_MEASURE
from domainsim.config.roles import other_unit
from domainsim.corpus.datasets.manifest import local_state, manifest
from domainsim.errors import DomainsimError
from domainsim.files import PACKAGE, PROJECT, read_json
from domainsim.learners.registry import headline_tagger
from domainsim.measures.registry import parse_measure
from domainsim.panel.encoder.section import ENCODER
from domainsim.panel.section import PANEL_PARTS
from domainsim.report.closing import closing_message
from domainsim.report.section import OVERVIEW
from domainsim.runtime.clusters import prepare_status_command
from domainsim.runtime.contents import content_digest
from domainsim.runtime.dag import (
    asks_for_report,
    deploys_software,
    drop_default_rate_limit,
    is_dry_run,
    make_failed_jobs_due,
    runs_jobs_itself,
)
from domainsim.runtime.display import RunDisplay
from domainsim.runtime.fingerprint import fingerprint
from domainsim.runtime.interpreter import quote_interpreter
from domainsim.runtime.sharing import SharedFiles
from domainsim.runtime.warm import start_warm_process
from domainsim.sections.homogeneity.settings import RANDOM_PART_MEASURES
from domainsim.sections.registry import SECTIONS
from domainsim.study.groups import GROUPS
from domainsim.study.inputs import DOWNLOADED_BNC, missing_corpora, wants_download
from domainsim.study.loading import corpus_label, corpus_names, load_study, own_corpora, own_source, roles
from domainsim.study.members import DEFAULT_READING, panel_members, robustness_variants, why_not_in_the_panel
from domainsim.study.plan import OUTLINES, obstacle, presumed_plan
from domainsim.study.published_files import published_path
from domainsim.study.taggers import configured_tagger
from domainsim.study.targets import numbered_parts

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
