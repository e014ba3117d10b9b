# The study, and the helpers that every stage uses.

import json
import os
from functools import partial
from pathlib import Path

from snakemake.exceptions import WorkflowError

from domainsim.corpus.datasets.manifest import local_state, manifest
from domainsim.errors import DomainsimError
from domainsim.experiments import measure_ids
from domainsim.study.groups import GROUPS
from domainsim.study.inputs import own_paths
from domainsim.experiments.variants import variants
from domainsim.experiments.sections import SECTIONS
from domainsim.study.loading import corpus_label, corpus_names, load_study, merged, own_corpora, roles
from domainsim.experiments.targets import numbered_parts
from domainsim.files import PACKAGE, PROJECT, read_json
from domainsim.runtime.fingerprint import fingerprint
from domainsim.study.taggers import configured_tagger
from domainsim.learners.registry import headline_tagger
from domainsim.measures.registry import parse_measure
from domainsim.report.closing import closing_message
from domainsim.report.figures.registry import FIGURES

try:
    STUDY = load_study(config)
    OWN_FILES = own_corpora(STUDY)
except DomainsimError as error:
    raise WorkflowError(str(error)) from None

# The variable is set only for the runs that the target `robustness` starts.
RESULTS = os.getenv("DOMAINSIM_VARIANT_FOLDER", f"results/{STUDY.study}")
ROLES = roles(STUDY)
CORPORA = corpus_names(STUDY)
HEADLINE_TAGGER = [headline_tagger(STUDY.taggers)]
FIGURE_KINDS = ("tsv", "svg", "pdf")
# The priority of the longest jobs, which start first so that no core waits for them at the end.
LONG = 10
ENVIRONMENT = "../envs/domainsim.yaml"


wildcard_constraints:
    equal="sentences|tokens",
    fold=r"\d+",
    group=r"\d+",
    role="[a-z]+",
    tagger=r"[\w-]+",


def settings(script, *keys, uses=(), **values):
    """A rule's one param: these config keys, any further values, and a digest of the code that it runs.

    That is all a job may depend on besides its inputs, so it reruns exactly when one of them changes.
    `uses` names what the script's imports do not show: registry entries and data files.
    """
    code = fingerprint(PROJECT / "workflow" / "scripts" / f"{script}.py", *uses)
    return json.loads(json.dumps({**STUDY.slice(*keys), **values, "code": code}, sort_keys=True))


def fetch_attempt(wildcards):
    """Stays as it is once a corpus has been had. Until then it changes whenever the local copies do."""
    entry, receipt = manifest()[wildcards.corpus], Path(f"resources/corpora/{wildcards.corpus}.json")
    last = read_json(receipt) if receipt.exists() else {"problem": "not tried"}
    return {"digest": entry.digest, "local": local_state(entry) if last["problem"] else last["local"]}


def is_plain(path):
    """Snakemake reads <> and {} in an input's name as its own notation, so such a file is watched by digest."""
    return not set(path) & set("<>{}")


def any_of(names):
    """A wildcard constraint, which matches nothing if there are no names."""
    return "|".join(names) or "(?!)"


def role_settings(role):
    return getattr(STUDY.roles, role).model_dump()


def with_tagger(name="mbt", measures=()):
    """For `settings`: a tagger's own settings, and its code with that of any measures."""
    tagger, code = configured_tagger(STUDY, name)
    return {"tagger": tagger, "uses": [*code, *measure_code(measures)]}


def measure_code(measures):
    return [parse_measure(measure).code for measure in measures]


def corpus_files(role):
    return [f"{RESULTS}/corpora/{name}.npz" for name in getattr(STUDY.roles, role).corpora]


def published(*numbers):
    return [PROJECT / "resources" / "published" / f"table-{number}.tsv" for number in numbers]


def folds_file(role, equal=None):
    return f"{RESULTS}/folds/{role}-{equal or getattr(STUDY.roles, role).equal}.npz"


def run_files(role, equal=None, taggers=None):
    """The accuracies and distances of a role's runs."""
    sample = f"{role}-{equal or getattr(STUDY.roles, role).equal}"
    folds = range(STUDY.folds.count)
    return {
        "runs": [
            f"{RESULTS}/runs/{sample}/{tagger}-{fold}.tsv"
            for tagger in taggers or STUDY.taggers
            for fold in folds
        ],
        "distances": [f"{RESULTS}/distances/{sample}/fold-{fold}.tsv" for fold in folds],
    }


def tables_of(*sections):
    return [f"{RESULTS}/tables/{name}.tsv" for key in sections for name in SECTIONS[key].tables]


def figures_of(*sections, kind):
    return [f"{RESULTS}/figures/{name}.{kind}" for key in sections for name in SECTIONS[key].figures]


def outputs_of(key):
    """A section's tables, and the points behind its figures."""
    category = f"{SECTIONS[key].number} {SECTIONS[key].title}"
    tables = [report(path, category=category, labels={"name": Path(path).stem}) for path in tables_of(key)]
    return tables + figures_of(key, kind="tsv")


def figure_category(wildcards):
    (section,) = (section for section in SECTIONS.values() if wildcards.figure in section.figures)
    return f"{section.number} {section.title}"


def read_plan():
    """Known once the corpora have been read."""
    return read_json(checkpoints.plan.get().output.plan)


def planned():
    """The sections that the data allows."""
    return read_plan()["run"]


def both_normalisations():
    return STUDY.cross_domain.both_normalisations and read_plan()["roles"]["main"]["other_sample"]


def contest_roles():
    return read_plan()["contest"]


def report_inputs(wildcards):
    return {
        "plan": checkpoints.plan.get().output.plan,
        "claims": f"{RESULTS}/claims.tsv",
        "corpora": [f"{RESULTS}/corpora/{name}.npz" for name in CORPORA],
        "tables": tables_of(*planned()),
        "figures": figures_of(*planned(), kind="svg"),
    }


def all_code():
    """Whatever can move a verdict."""
    taggers = [code for name in STUDY.taggers for code in configured_tagger(STUDY, name)[1]]
    files = [*PROJECT.glob("workflow/scripts/*.py"), PROJECT / "resources" / "claims.tsv"]
    return [*PACKAGE.rglob("*.py"), *files, *PROJECT.glob("resources/published/*.tsv"), *taggers]


def variant_config(name):
    sections = STUDY.robustness.sections or STUDY.sections or [key for key in SECTIONS if key != "prediction"]
    changes = {"sections": sections, "cross_domain": {"both_normalisations": False}}
    return merged(merged(STUDY.model_dump(), changes), variants(STUDY)[name])


def planned_files(keys, wildcards):
    """The tables and figures of those of the sections that the data allows."""
    keys = [key for key in planned() if key in keys]
    return tables_of(*keys) + [path for kind in FIGURE_KINDS for path in figures_of(*keys, kind=kind)]


def planned_outputs(wildcards):
    return [*planned_files(SECTIONS, wildcards), f"{RESULTS}/claims.tsv"]


def named_targets():
    """The input of each target."""
    targets = {name: partial(planned_files, keys) for name, keys in numbered_parts().items()}
    tables = {Path(path).stem: [path] for path in tables_of(*SECTIONS)}
    targets |= {name: paths for name, paths in tables.items() if name.startswith("table-")}
    for name in (name for section in SECTIONS.values() for name in section.figures):
        if name.startswith("figure-"):
            targets[name] = [f"{RESULTS}/figures/{name}.{kind}" for kind in FIGURE_KINDS]
    return targets


def memory(base_mb, per_input_mb=0):
    """Memory that grows with the input, and again with each retry. docs/performance.md has the measurements."""
    base_mb += 500  # on a node, two Snakemake processes run beside the job
    return lambda wildcards, input, attempt: int(attempt * (base_mb + per_input_mb * input.size_mb))


def minutes(base, per_input_mb=0):
    return lambda wildcards, input, attempt: int(attempt * (base + per_input_mb * input.size_mb))


def print_closing_message():
    if message := closing_message(Path(RESULTS)):
        logger.info(message)


def mark_failed():
    """Have the next run repeat the jobs that failed in this one.

    Snakemake removes a failed job's output but records the job as done, so older results that follow from
    it would pass as up to date. With that record gone and those results and its benchmark dated 1970,
    the job is due again. Neither step needs room on the disk.
    """
    for job in workflow.dag.needrun_jobs():
        if not any(map(os.path.exists, job.output)):
            workflow.persistence.cleanup(job)
            later = [path for other in workflow.dag.depending[job] for path in other.output]
            for path in filter(os.path.exists, [*job.products(include_logfiles=False), *later]):
                os.utime(path, (1, 1))
