# Figures, verdicts and the report.

# What writing reads without importing it.
PUBLISHED = list(PROJECT.glob("resources/published/*.tsv"))
TEMPLATES = [
    *PACKAGE.glob("replication/report/templates/*.html"),
    *PACKAGE.glob("replication/report/templates/*.css"),
]
PAGES = [*TEMPLATES, *PACKAGE.glob("**/page.html"), *section_files("section.py")]


for part in [name for name, section in PARTS.items() if section.figures]:

    rule:
        name:
            f"draw_{part.replace('-', '_')}"
        input:
            points=figures_of([part], ["tsv"]),
        output:
            drawings=drawings_of(part),
        log:
            f"results/{{member}}/logs/draw/{part}.log",
        wildcard_constraints:
            member=any_of(MEMBERS),
        localrule: True
        conda:
            ENVIRONMENT
        params:
            job=job(
                "domainsim.replication.report.drawing:write_figures",
                drawn_by=drawing_functions(part),
                uses=list(drawing_functions(part).values()),
            ),
        script:
            JOB_SCRIPT


rule judge_claims:
    """Give each claim an effect, an interval and a verdict, from the tables."""
    input:
        plan="results/{member}/plan.json",
        tables=planned_tables,
        panel=panel_evidence,
    output:
        claims=report("results/{member}/claims.tsv", category="Verdicts", labels={"name": "claims"}),
        readings="results/{member}/tables/readings.tsv",
        evidence="results/{member}/tables/evidence.tsv",
        jackknife="results/{member}/tables/jackknife.tsv",
        ratio_law="results/{member}/tables/ratio-law.tsv",
    log:
        "results/{member}/logs/judge_claims.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job(
            "domainsim.replication.report.verdicts:write_claims",
            labels=role_labels,
            renyi_smoothing=setting("measure_options.renyi_smoothing"),
            never_run=never_run,
            uses=[CLAIMS, section_files("section.py")],
        ),
    script:
        JOB_SCRIPT


rule overview:
    """Gather the points of the forest plot."""
    input:
        jackknife="results/{member}/tables/jackknife.tsv",
        panel=panel_evidence,
    output:
        results=results_of("overview"),
    log:
        "results/{member}/logs/overview.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job("domainsim.replication.report.overview:write_overview", uses=CLAIMS),
    script:
        JOB_SCRIPT


rule write_report:
    """Put the verdicts, tables and figures on one page."""
    input:
        plan="results/{member}/plan.json",
        claims="results/{member}/claims.tsv",
        corpora=reported_corpora,
        tables=reported_tables,
        figures=reported_figures,
    output:
        page=report("results/{member}/report.html", category="Verdicts", labels={"name": "report"}),
        record="results/{member}/provenance.json",
        summary="results/{member}/findings.txt",
    log:
        "results/{member}/logs/write_report.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job(
            "domainsim.replication.report.writing:write_report",
            config=whole_config,
            uses=[list(plugin_files(STUDY).values()), PAGES, CLAIMS, PUBLISHED],
        ),
    script:
        JOB_SCRIPT


# No claim rests on this slow section, so the first report does not wait for it.
AFTER_THE_FIRST_REPORT = ["prediction"]


rule write_first_report:
    """Report on the study alone, which is done long before its panel."""
    input:
        plan="results/{member}/plan.json",
        corpora=all_corpora,
        tables=lambda wildcards: tables_of(first_sections(wildcards), wildcards.member),
        figures=lambda wildcards: figures_of(first_sections(wildcards), ["svg"], wildcards.member),
    output:
        page="results/{member}/report-first.html",
    log:
        "results/{member}/logs/write_first_report.log",
    wildcard_constraints:
        member=any_of([RUN]),
    priority: FIRST
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job(
            "domainsim.replication.report.first_report:write_first_report",
            later=AFTER_THE_FIRST_REPORT,
            labels=role_labels,
            drawn_by=drawing_functions("overview"),
            config=lambda wildcards: whole_config(wildcards) | {"panel": []},
            uses=[PAGES, CLAIMS, PUBLISHED, list(drawing_functions("overview").values())],
        ),
    script:
        JOB_SCRIPT


rule record_variant:
    """Put a variant's verdicts beside its folder, under its name, and its whole config in that folder."""
    input:
        claims="results/{member}/claims.tsv",
    output:
        verdicts="results/{member}.tsv",
        config_file="results/{member}/config.yaml",
    log:
        "results/{member}/logs/record_variant.log",
    wildcard_constraints:
        member=any_of(VARIANTS),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job("domainsim.replication.report.robustness:record_variant", config=whole_config),
    script:
        JOB_SCRIPT


rule write_robustness_report:
    """Write the report again, with the verdicts that change in a variant of the study."""
    input:
        plan="results/{member}/plan.json",
        claims="results/{member}/claims.tsv",
        corpora=reported_corpora,
        tables=reported_tables,
        figures=reported_figures,
        unknown_rate=only_if(is_planned("cross-domain"), "results/{member}/tables/unknown-rate.tsv"),
        variant_claims=expand("results/{variant}.tsv", variant=VARIANTS),
        variant_jackknives=expand("results/{variant}/tables/jackknife.tsv", variant=VARIANTS),
    output:
        table="results/{member}/tables/robustness.tsv",
        page="results/{member}/report-robustness.html",
    log:
        "results/{member}/logs/robustness.log",
    wildcard_constraints:
        member=any_of([RUN]),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job(
            "domainsim.replication.report.writing:write_robustness",
            config=whole_config,
            uses=[PAGES, CLAIMS, PUBLISHED],
        ),
    script:
        JOB_SCRIPT


rule write_outline:
    """Say what was read, which claims it allows and how long the run will take."""
    input:
        plan="results/{member}/plan.json",
        corpora=all_corpora,
        panel_plans=[f"results/{folder}/plan.json" for folder in first_panel_members()],
    output:
        outline=f"{OUTLINES}/{{member}}.json",
    log:
        "results/{member}/logs/write_outline.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 4),
        runtime=minutes(5),
    params:
        job=job(
            "domainsim.replication.report.outline:write_outline",
            roles=role_settings,
            labels=role_labels,
            folds=setting("folds"),
            panel=[
                (
                    corpus_label(member.config, "main"),
                    member.config.folds.model_dump(),
                    STUDY.panel_options.seeds,
                )
                for member in first_panel_members().values()
            ],
        ),
    script:
        JOB_SCRIPT
