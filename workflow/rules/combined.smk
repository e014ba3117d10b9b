rule combine_measures:
    """Search for the best linear models of several measures."""
    input:
        if_allowed("combined"),
        accuracies=accuracies_of("main", lead_tagger_of("main")),
        distances=distances_of("main"),
    output:
        results=results_of("combined"),
        weights="results/{member}/runs/combined-weights.tsv",
    log:
        "results/{member}/logs/combine_measures.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500),
        runtime=minutes(5),
    params:
        job=job(
            "domainsim.replication.sections.combined.tables:write_results",
            label=label_of("main"),
            seed=setting("seed"),
        ),
    script:
        JOB_SCRIPT
