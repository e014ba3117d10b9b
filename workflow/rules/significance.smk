rule significance_examples:
    """Work out the dissertation's examples of the χ² test and the randomisation test."""
    output:
        results=results_of("significance"),
    log:
        "results/{member}/logs/significance_examples.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job(
            "domainsim.replication.sections.significance.tables:write_results",
            uses=published_path("table-A.5"),
        ),
    script:
        JOB_SCRIPT
