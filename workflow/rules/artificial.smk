from domainsim.replication.sections.artificial.settings import ARTIFICIAL_MEASURES


rule artificial:
    """Apply the measures to the dissertation's made-up distributions."""
    output:
        results=results_of("artificial"),
    log:
        "results/{member}/logs/artificial.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job(
            "domainsim.replication.sections.artificial.tables:write_results",
            uses=[
                published_path("table-A.2"),
                published_path("table-A.3"),
                measure_code(ARTIFICIAL_MEASURES),
            ],
        ),
    script:
        JOB_SCRIPT
