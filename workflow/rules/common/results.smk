# What a study makes: the sections that its plan allows, their tables and figures, and the targets.


def plan_of(member):
    """Known once the corpora have been read. A dry run reads none, so it makes do with what is known."""
    if is_dry_run(workflow):
        last = Path(f"results/{member}/plan.json")
        known = read_json(last)["roles"] if last.exists() else {}
        return presumed_plan(roles(MEMBERS[member]), known, NEEDS, MEMBERS[member].sections)
    if member in SEED_MEMBERS:
        return read_json(checkpoints.plan_in_panel.get(panel=member.rpartition("/")[0]).output[0])
    return read_json(checkpoints.plan.get(member=member).output[0])


def obstacle_to(section, member):
    """Why the data rules a section out, if it does. One that needs no corpus does not wait for the plan."""
    needs = NEEDS[section]
    return obstacle(needs, NEEDS, plan_of(member)["roles"]) if needs.role or needs.sections else None


def refusal(section, member):
    """No file; or if the data rules the section out, one whose job fails and says why."""
    return [f"results/{member}/impossible/{section}"] if obstacle_to(section, member) else []


def if_allowed(section):
    """An input for a section's last rule, which may be asked for by the path of a result."""
    return lambda wildcards: refusal(section, wildcards.member)


def is_planned(section):
    return lambda wildcards: section in plan_of(wildcards.member)["run"]


def has_other_sample(wildcards):
    is_wanted = config_of(wildcards).cross_domain.both_normalisations
    return is_wanted and plan_of(wildcards.member)["roles"]["main"]["other_sample"]


def contest_roles(wildcards):
    return plan_of(wildcards.member)["contest"]


def tables_of(sections, member="{member}"):
    return [f"results/{member}/tables/{name}.tsv" for key in sections for name in PARTS[key].tables]


def figures_of(sections, kinds, member="{member}"):
    names = [name for key in sections for name in PARTS[key].figures]
    return [f"results/{member}/figures/{name}.{kind}" for name in names for kind in kinds]


def category(section):
    """In Snakemake's own report."""
    return f"{section.number} {section.title}"


def results_of(section):
    """The outputs of a section's last rule: its tables, and the points behind its figures."""

    def reported(path):
        return report(path, category=category(PARTS[section]), labels={"name": Path(path).stem})

    return [*map(reported, tables_of([section])), *figures_of([section], ["tsv"])]


def drawings_of(section):
    """The outputs of the job that draws a section's figures."""
    svgs = figures_of([section], ["svg"])
    labels = [{"name": name, "title": figure.title} for name, figure in PARTS[section].figures.items()]
    reported = [report(svg, category=category(PARTS[section]), labels=own) for svg, own in zip(svgs, labels)]
    return [*reported, *figures_of([section], ["pdf"])]


def drawing_functions(section):
    return {name: PARTS[section].drawing_function(name) for name in PARTS[section].figures}


def planned_tables(wildcards):
    return tables_of(plan_of(wildcards.member)["run"], wildcards.member)


def planned_figures(wildcards):
    return figures_of(plan_of(wildcards.member)["run"], ["svg"], wildcards.member)


def planned_results(sections, wildcards):
    """The study's tables and figures, for those of the sections that the data allows."""
    allowed = [name for name in plan_of(RUN)["run"] if name in sections]
    return tables_of(allowed, RUN) + figures_of(allowed, FIGURE_KINDS, RUN)


def single_result(section, name, wildcards):
    """The files of one of the study's tables or figures."""
    paths = tables_of([section], RUN) + figures_of([section], FIGURE_KINDS, RUN)
    return refusal(section, RUN) or [path for path in paths if Path(path).stem == name]


def encoder_results(wildcards):
    paths = tables_of(["encoder"], RUN) + figures_of(["encoder"], FIGURE_KINDS, RUN)
    return refusal("cross-domain", RUN) or paths


def named_targets():
    """The input of each target."""
    targets = {name: partial(planned_results, parts) for name, parts in numbered_parts(SECTIONS).items()}
    for key, section in SECTIONS.items():
        for name in [*section.tables, *section.figures]:
            if name.startswith(("table-", "figure-")):
                targets[name] = partial(single_result, key, name)
    return targets


@contextmanager
def folder_of_one_config():
    """Clear the run's folder of all that this config would not make the same, and say which config it holds."""
    corpora = [path for paths in OWN_FILES.values() for path in paths]
    settings = STUDY.model_dump(mode="json")
    if aside := clear_outdated(Path("results", RUN), settings, partial(recipe_of, workflow), corpora):
        logger.warning(f"{KEPT}{aside}, since this run's settings, code or corpora differ.")
    try:
        yield
    finally:
        describe_folder()


def describe_folder():
    note_unfinished(Path("results", RUN), STUDY.model_dump(mode="json"), RESULTS_VERSION)


def first_sections(wildcards):
    return [name for name in plan_of(wildcards.member)["run"] if name not in AFTER_THE_FIRST_REPORT]
