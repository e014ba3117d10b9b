rule treebank_sizes:
    """Count the tokens, sentences and documents in each domain of the treebanks."""
    input:
        if_allowed("treebanks"),
        corpora=corpora_of("treebanks"),
    output:
        results=results_of("treebanks"),
    log:
        "results/{member}/logs/treebank_sizes.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 4),
        runtime=minutes(5),
    params:
        job=job(
            "domainsim.replication.study.sizes:write_sizes",
            role=domains_of("treebanks"),
            groups={},
            label=label_of("treebanks"),
        ),
    script:
        JOB_SCRIPT
