# Figures, verdicts and the report.

# What judging and writing read without importing it.
PUBLISHED = [*PROJECT.glob("resources/published/*.tsv"), *section_files("published.py")]
CLAIMS = section_files("claims.py")
TEMPLATES = [*PACKAGE.glob("report/templates/*.html"), *PACKAGE.glob("report/templates/*.css")]
PAGES = [*TEMPLATES, *section_files("page.html"), *section_files("section.py")]


rule draw_figure:
    """Draw a figure from its points."""
    input:
        points="results/{member}/figures/{figure}.tsv",
    output:
        svg=report(
            "results/{member}/figures/{figure}.svg",
            caption="../report/figure.rst",
            category=lambda wildcards: category(SECTION_OF_FIGURE[wildcards.figure]),
            labels={"name": "{figure}"},
        ),
        pdf="results/{member}/figures/{figure}.pdf",
    log:
        "results/{member}/logs/draw_figure/{figure}.log",
    wildcard_constraints:
        figure=any_of(SECTION_OF_FIGURE),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job("domainsim.plotting.drawing:write_figure", drawn_by=drawing_function, uses=drawing_function),
        title=lambda wildcards: SECTION_OF_FIGURE[wildcards.figure].figures[wildcards.figure].title,
    script:
        JOB_SCRIPT


rule judge_claims:
    """Give each claim a verdict, from the tables."""
    input:
        plan="results/{member}/plan.json",
        tables=planned_tables,
    output:
        claims=report("results/{member}/claims.tsv", category="Verdicts", labels={"name": "claims"}),
    log:
        "results/{member}/logs/judge_claims.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job(
            "domainsim.report.verdicts:write_claims",
            labels=role_labels,
            renyi_smoothing=setting("measure_options.renyi_smoothing"),
            uses=[CLAIMS, PUBLISHED, section_files("section.py")],
        ),
    script:
        JOB_SCRIPT


rule write_report:
    """Put the verdicts, tables and figures on one page."""
    input:
        plan="results/{member}/plan.json",
        claims="results/{member}/claims.tsv",
        corpora=all_corpora,
        tables=planned_tables,
        figures=planned_figures,
    output:
        page=report("results/{member}/report.html", category="Verdicts", labels={"name": "report"}),
        record="results/{member}/provenance.json",
    log:
        "results/{member}/logs/write_report.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job("domainsim.report.writing:write_report", config=whole_config, uses=[PAGES, CLAIMS, PUBLISHED]),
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
        job=job("domainsim.report.robustness:record_variant", config=whole_config),
    script:
        JOB_SCRIPT


rule write_robustness_report:
    """Write the report again, with the verdicts that change in a variant of the study."""
    input:
        plan="results/{member}/plan.json",
        claims="results/{member}/claims.tsv",
        corpora=all_corpora,
        tables=planned_tables,
        figures=planned_figures,
        unknown_rate=only_if(is_planned("cross-domain"), "results/{member}/tables/unknown-rate.tsv"),
        variant_claims=expand("results/{variant}.tsv", variant=VARIANTS),
    output:
        table="results/{member}/tables/robustness.tsv",
        page="results/{member}/report-robustness.html",
    log:
        "results/{member}/logs/robustness.log",
    wildcard_constraints:
        member=any_of([STUDY.study]),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job(
            "domainsim.report.writing:write_robustness",
            config=whole_config,
            uses=[PAGES, CLAIMS, PUBLISHED],
        ),
    script:
        JOB_SCRIPT
