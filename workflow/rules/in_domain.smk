from domainsim.replication.sections.in_domain.settings import IN_DOMAIN_MEASURES


rule in_domain:
    """Fit accuracy to distance, with a point for the runs within each domain."""
    input:
        if_allowed("in-domain"),
        accuracies=accuracies_of("main"),
        distances=distances_of("main"),
        folds=folds_of("main"),
    output:
        results=results_of("in-domain"),
    log:
        "results/{member}/logs/in_domain.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 4.5),
        runtime=minutes(5),
    params:
        job=job(
            "domainsim.replication.sections.in_domain.tables:write_results",
            settings=setting("folds"),
            options=setting("measure_options"),
            label=label_of("main"),
            lead=setting("lead_tagger"),
            uses=measure_code(IN_DOMAIN_MEASURES),
        ),
    script:
        JOB_SCRIPT
