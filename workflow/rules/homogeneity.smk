rule random_parts:
    """Cut one domain into random parts, and run the design of 3.4.2 on them, for some of the shuffles."""
    input:
        corpora=corpora_of("main"),
    output:
        runs="results/{member}/runs/random-parts/batch-{batch}.tsv",
    log:
        "results/{member}/logs/random_parts/{batch}.log",
    benchmark:
        "results/{member}/benchmarks/random_parts/{batch}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(400, 4),
        runtime=minutes(5, 0.05),
    params:
        job=job(
            "domainsim.replication.sections.homogeneity.runs:write_runs",
            shuffles=shuffles_of_batch,
            role=domains_of("main"),
            named=setting("named_domains"),
            model=tagger("mbt"),
            folds=setting("folds"),
            measures=random_part_measures,
            options=setting("measure_options"),
            seed=setting("seed"),
            uses=measure_code(random_part_measures),
        ),
    script:
        JOB_SCRIPT


rule homogeneity:
    """Fit a line for each shuffle."""
    input:
        if_allowed("homogeneity"),
        runs=shared("results/{member}/runs/random-parts/batch-{batch}.tsv", batch=shuffle_batches),
    output:
        results=results_of("homogeneity"),
    log:
        "results/{member}/logs/homogeneity.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job("domainsim.replication.sections.homogeneity.tables:write_results", label=label_of("main")),
    script:
        JOB_SCRIPT
