rule mahalanobis:
    """Learn a distance between whole domains, and fit accuracy to it."""
    input:
        if_allowed("mahalanobis"),
        corpora=corpora_of("main"),
        accuracies=accuracies_of("main", lead_tagger_of("main")),
        distances=distances_of("main"),
    output:
        results=results_of("mahalanobis"),
    log:
        "results/{member}/logs/mahalanobis.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 4),
        runtime=minutes(5),
    params:
        job=job(
            "domainsim.replication.sections.mahalanobis.tables:write_results",
            role=domains_of("main"),
            settings=setting("mahalanobis"),
            options=setting("measure_options"),
            label=label_of("main"),
            seed=setting("seed"),
        ),
    script:
        JOB_SCRIPT
