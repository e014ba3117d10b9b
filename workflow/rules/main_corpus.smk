rule main_sizes:
    """Count the tokens, sentences and documents in each domain of the main corpus."""
    input:
        if_allowed("main-corpus"),
        corpora=corpora_of("main"),
    output:
        results=results_of("main-corpus"),
    log:
        "results/{member}/logs/main_sizes.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 2.5),
        runtime=minutes(5),
    params:
        job=job(
            "domainsim.replication.study.sizes:write_sizes",
            role=domains_of("main"),
            groups={},
            label=label_of("main"),
        ),
    script:
        JOB_SCRIPT
