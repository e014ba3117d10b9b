# Figures, verdicts and the report.

PUBLISHED = sorted(PROJECT.glob("resources/published/*.tsv"))
TEMPLATES = sorted(path for path in PACKAGE.glob("report/templates/**/*") if path.suffix in (".html", ".css"))


rule draw_figure:
    input:
        points=f"{RESULTS}/figures/{{figure}}.tsv",
    output:
        svg=report(
            f"{RESULTS}/figures/{{figure}}.svg",
            caption="../report/figure.rst",
            category=figure_category,
            labels={"name": "{figure}"},
        ),
        pdf=f"{RESULTS}/figures/{{figure}}.pdf",
    log:
        f"{RESULTS}/logs/draw_figure/{{figure}}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=lambda wildcards: settings(
            "draw_figure",
            title=FIGURES[wildcards.figure].title,
            function=FIGURES[wildcards.figure].code,
            uses=[FIGURES[wildcards.figure].code],
        ),
    script:
        "../scripts/draw_figure.py"


rule judge_claims:
    input:
        plan=rules.plan.output.plan,
        tables=lambda wildcards: tables_of(*planned()),
    output:
        claims=report(f"{RESULTS}/claims.tsv", category="Verdicts", labels={"name": "claims"}),
    log:
        f"{RESULTS}/logs/judge_claims.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=settings(
            "judge_claims",
            "measure_options.renyi_smoothing",
            corpora={role: corpus_label(STUDY, role) for role in ROLES},
            uses=[PROJECT / "resources" / "claims.tsv", *PUBLISHED],
        ),
    script:
        "../scripts/judge_claims.py"


rule write_report:
    input:
        unpack(report_inputs),
    output:
        page=report(f"{RESULTS}/report.html", category="Verdicts", labels={"name": "report"}),
        provenance=f"{RESULTS}/provenance.json",
    log:
        f"{RESULTS}/logs/write_report.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=settings("write_report", config=STUDY.model_dump(), uses=[*TEMPLATES, *PUBLISHED]),
    script:
        "../scripts/write_report.py"
