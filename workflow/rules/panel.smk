rule panel_verdicts:
    """Average each effect over the seeds of each corpus, and pool it over the corpora."""
    input:
        plans=panel_plans,
        jackknives=expand("results/{folder}/tables/jackknife.tsv", folder=PANEL),
    output:
        results=results_of("panel"),
    log:
        "results/{member}/logs/panel_verdicts.log",
    wildcard_constraints:
        member=any_of([STUDY.study] if PANEL else []),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job(
            "domainsim.replication.sections.panel.tables:write_results",
            members=described_panel,
            uses=CLAIMS,
        ),
    script:
        JOB_SCRIPT
