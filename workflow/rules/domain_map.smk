rule domain_map:
    """Place the domains in a plane, and count violations of the triangle inequality."""
    input:
        if_allowed("domain-map"),
        accuracies=accuracies_of("main", lead_tagger_of("main")),
        distances=distances_of("main"),
    output:
        results=results_of("domain-map"),
    log:
        "results/{member}/logs/domain_map.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job("domainsim.replication.sections.domain_map.tables:write_results", label=label_of("main")),
    script:
        JOB_SCRIPT
