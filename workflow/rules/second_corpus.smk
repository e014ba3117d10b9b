rule second_sizes:
    """Count the tokens, sentences and documents in each domain of the second corpus."""
    input:
        if_allowed("second-corpus"),
        corpora=corpora_of("second"),
    output:
        results=results_of("second-corpus"),
    log:
        "results/{member}/logs/second_sizes.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 4),
        runtime=minutes(5),
    params:
        job=job(
            "domainsim.replication.study.sizes:write_sizes",
            role=domains_of("second"),
            groups=setting("roles.selection.merge"),
            label=label_of("second"),
        ),
    script:
        JOB_SCRIPT
