# What a study makes: the sections that its plan allows, their tables and figures, and the targets.


def plan_of(member):
    """Known once the corpora have been read. Before that, a dry run presumes that they allow everything."""
    if is_dry_run(workflow) and not Path(f"results/{member}/plan.json").exists():
        return presumed_plan(roles(MEMBERS[member]), NEEDS, MEMBERS[member].sections)
    return read_json(checkpoints.plan.get(member=member).output.plan)


def is_planned(section):
    return lambda wildcards: section in plan_of(wildcards.member)["run"]


def has_other_sample(wildcards):
    is_wanted = config_of(wildcards).cross_domain.both_normalisations
    return is_wanted and plan_of(wildcards.member)["roles"]["main"]["other_sample"]


def contest_roles(wildcards):
    return plan_of(wildcards.member)["contest"]


def tables_of(sections, member="{member}"):
    return [f"results/{member}/tables/{name}.tsv" for key in sections for name in SECTIONS[key].tables]


def figures_of(sections, kinds, member="{member}"):
    names = [name for key in sections for name in SECTIONS[key].figures]
    return [f"results/{member}/figures/{name}.{kind}" for name in names for kind in kinds]


def category(section):
    """In Snakemake's own report."""
    return f"{section.number} {section.title}"


def results_of(section):
    """The outputs of a section's last rule: its tables, and the points behind its figures."""

    def reported(path):
        return report(path, category=category(SECTIONS[section]), labels={"name": Path(path).stem})

    return [*map(reported, tables_of([section])), *figures_of([section], ["tsv"])]


def planned_tables(wildcards):
    return tables_of(plan_of(wildcards.member)["run"], wildcards.member)


def planned_figures(wildcards):
    return figures_of(plan_of(wildcards.member)["run"], ["svg"], wildcards.member)


def planned_results(sections, wildcards):
    """The study's tables and figures, for those of the sections that the data allows."""
    allowed = [name for name in plan_of(STUDY.study)["run"] if name in sections]
    return tables_of(allowed, STUDY.study) + figures_of(allowed, FIGURE_KINDS, STUDY.study)


def named_targets():
    """The input of each target."""
    targets = {name: partial(planned_results, parts) for name, parts in numbered_parts(SECTIONS).items()}
    for path in map(Path, tables_of(SECTIONS, STUDY.study) + figures_of(SECTIONS, FIGURE_KINDS, STUDY.study)):
        if path.stem.startswith(("table-", "figure-")):
            targets.setdefault(path.stem, []).append(str(path))
    return targets


def print_closing_message():
    if message := closing_message(Path("results", STUDY.study)):
        logger.info(message)
