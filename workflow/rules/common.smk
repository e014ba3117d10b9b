# The study and its members, and the functions with which rules name their inputs and settings.
#
# Every rule has the wildcard `member`: the folder below results/ of the study, of a corpus and seed of
# its panel, or of one of its variants.
# So most functions here return a function of the wildcards, which Snakemake calls for each job.

import json
import os
import re
from contextlib import contextmanager
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from snakemake.exceptions import WorkflowError

from domainsim.defaults import DEFAULT_MEASURE
from domainsim.replication.study.config.roles import other_unit
from domainsim.replication.datasets.manifest import manifest
from domainsim.errors import DomainsimError
from domainsim.files import PACKAGE, PROJECT, read_json
from domainsim.learners.registry import headline_tagger
from domainsim.measures.registry import parse_measure
from domainsim.replication.sections.encoder.section import ENCODER
from domainsim.replication.sections.other_tasks.section import SENTIMENT_PART
from domainsim.replication.sections.panel.section import PANEL_PARTS
from domainsim.replication.report.closing import closing_message
from domainsim.replication.report.section import OVERVIEW
from domainsim.replication.engine.contents import content_digest
from domainsim.replication.engine.private_api import (
    PYTHON,
    SharedFiles,
    around_finding_jobs,
    as_wildcards,
    deploys_software,
    drop_default_rate_limit,
    is_dry_run,
    prepare_status_command,
    quote_interpreter,
    recipe_of,
    rules_of_every_member,
    runs_jobs_itself,
    unmade_files,
    wanted_files,
)
from domainsim.digests import fingerprint, numerical_versions
from domainsim.replication.engine.outdated import KEPT, clear_outdated, note_unfinished
from domainsim.replication.engine.records import forget_jobs
from domainsim.replication.engine.twins import Twin
from domainsim.replication.engine.warm import start_warm_process
from domainsim.replication.sections.homogeneity.settings import RANDOM_PART_MEASURES
from domainsim.replication.sections.registry import SECTIONS
from domainsim.replication.study.groups import GROUPS
from domainsim.replication.study.inputs import (
    DOWNLOADED_BNC,
    check_paths_arrived,
    missing_corpora,
    wants_download,
)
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
    run_name,
    why_not_in_the_panel,
)
from domainsim.replication.study.own_code import plugin_files
from domainsim.replication.study.plan import (
    OUTLINES,
    RESULTS_VERSION,
    has_token_accuracy,
    obstacle,
    presumed_plan,
)
from domainsim.replication.study.published_files import published_path
from domainsim.replication.study.taggers import configured_tagger, taggers_for
from domainsim.replication.study.targets import numbered_parts

quote_interpreter()
# A job under conda has the library's dependencies, and takes the library itself from here.
os.environ.update(DOMAINSIM_LIBRARY=str(PACKAGE.parent))

try:
    check_paths_arrived(config, sys.argv)
    STUDY = load_study(config, SECTIONS)
    OWN_FILES = own_corpora(STUDY)
    PANEL = panel_members(STUDY, SECTIONS)
except DomainsimError as error:
    raise WorkflowError(str(error)) from None

# The folder below results/.
RUN = run_name(STUDY)
VARIANTS = robustness_variants(STUDY, SECTIONS)
# Each member's config, by its folder. A file that members share is in the folder of the first.
MEMBERS = {RUN: STUDY, **{folder: member.config for folder, member in PANEL.items()}, **VARIANTS}
# The folders of the panel's corpora. Each holds a member for every seed.
PANEL_FOLDERS = list(dict.fromkeys(folder.rpartition("/")[0] for folder in PANEL))
PANEL_SEEDS = list(range(STUDY.seed, STUDY.seed + STUDY.panel_options.seeds))
SEED_MEMBERS = [folder for folder, member in PANEL.items() if member.reading == DEFAULT_READING]
SHARED_FILES = SharedFiles(workflow, MEMBERS)

NEEDS = {name: section.needs for name, section in SECTIONS.items()}
PARTS = {**SECTIONS, **PANEL_PARTS, "overview": OVERVIEW, "encoder": ENCODER, "sentiment": SENTIMENT_PART}
FIGURE_KINDS = ("tsv", "svg", "pdf")
ENVIRONMENT = "../envs/domainsim.yaml"
JOB_SCRIPT = "../scripts/job.py"

# Priorities. The corpora are read first, so that a bad one stops a run early and the number of jobs is known.
# Then come the jobs that others wait for, and the longest, so that no core waits for them at the end.
READING, FIRST, LONG, AFTER_THE_STUDY = 30, 20, 10, -1


include: "common/wildcards.smk"
include: "common/jobs.smk"
include: "common/inputs.smk"
include: "common/results.smk"
include: "common/panel.smk"


wildcard_constraints:
    equal="sentences|tokens",
    fold=r"\d+",
    group=r"\d+",
    member=any_of(member for member in MEMBERS if member not in SEED_MEMBERS),
    panel=any_of(PANEL_FOLDERS),
    role="[a-z]+",
    tagger=r"[\w-]+",
