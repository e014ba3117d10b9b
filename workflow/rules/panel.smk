rule panel_verdicts:
    """Gather the verdicts of every corpus and seed, and say which claims are general."""
    input:
        plans=panel_plans,
        claims=expand("results/{folder}/claims.tsv", folder=PANEL),
        readings=expand("results/{folder}/tables/readings.tsv", folder=PANEL),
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
        job=job("domainsim.replication.evidence.pooling:write_results", members=described_panel),
    script:
        JOB_SCRIPT
