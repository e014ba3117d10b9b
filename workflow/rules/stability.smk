rule run_stability:
    """Measure the distance between ever larger samples of each pair of domains."""
    input:
        corpora=corpora_of("main"),
    output:
        curves="results/{member}/runs/stability.tsv",
    log:
        "results/{member}/logs/run_stability.log",
    benchmark:
        "results/{member}/benchmarks/stability.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 4.5),
        runtime=minutes(5, 0.003),
    params:
        job=job(
            "domainsim.replication.sections.stability.runs:write_curves",
            role=domains_of("main"),
            settings=setting("stability"),
            options=setting("measure_options"),
            seed=setting("seed"),
            uses=measure_code(setting("stability.measures")),
        ),
    script:
        JOB_SCRIPT


rule stability:
    """Average the curves, and see how fast they level off."""
    input:
        if_allowed("stability"),
        curves=of_first_seed("results/{member}/runs/stability.tsv"),
    output:
        results=results_of("stability"),
    log:
        "results/{member}/logs/stability.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job("domainsim.replication.sections.stability.tables:write_results", label=label_of("main")),
    script:
        JOB_SCRIPT
