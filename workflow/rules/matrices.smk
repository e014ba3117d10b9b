rule matrices:
    """Lay out distance and accuracy by training and test domain."""
    input:
        if_allowed("matrices"),
        accuracies=accuracies_of("main"),
        distances=distances_of("main"),
    output:
        results=results_of("matrices"),
    log:
        "results/{member}/logs/matrices.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job(
            "domainsim.replication.sections.matrices.tables:write_results",
            measure=setting("cross_domain.matrix_measure"),
            label=label_of("main"),
            lead=setting("lead_tagger"),
        ),
    script:
        JOB_SCRIPT
