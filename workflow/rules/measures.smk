rule measure_properties:
    """List what each measure declares of itself."""
    output:
        results=results_of("measures"),
    log:
        "results/{member}/logs/measure_properties.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job("domainsim.replication.sections.measures.tables:write_results"),
    script:
        JOB_SCRIPT
