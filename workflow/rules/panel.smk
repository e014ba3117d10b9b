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
        member=any_of([RUN] if PANEL else []),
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


rule blind_trial:
    """Decide the five predictions about the ratio law, each by the rule that was fixed for it."""
    input:
        panel_plans,
        verdicts="results/{member}/tables/panel-verdicts.tsv",
        pairs=document_pairs,
    output:
        results=results_of("blind-trial"),
    log:
        "results/{member}/logs/blind_trial.log",
    wildcard_constraints:
        member=any_of([RUN] if PANEL else []),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job("domainsim.replication.sections.blind_trial.tables:write_results"),
    script:
        JOB_SCRIPT
