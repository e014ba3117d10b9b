rule run_conditional:
    """Tag each domain with every other, and compare the tags that their words take."""
    input:
        corpora=corpora_of("main"),
        folds=folds_of("main"),
    output:
        pairs="results/{member}/runs/conditional/pairs.tsv",
        words="results/{member}/runs/conditional/words.tsv",
        example="results/{member}/runs/conditional/example.tsv",
    log:
        "results/{member}/logs/run_conditional.log",
    benchmark:
        "results/{member}/benchmarks/conditional.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(400, 2.5),
        runtime=minutes(5, 0.005),
    params:
        job=job(
            "domainsim.replication.sections.conditional.runs:write_runs",
            role=domains_of("main"),
            named=setting("named_domains"),
            model=tagger("mbt"),
            settings=setting("conditional"),
            options=setting("measure_options"),
            uses=measure_code([DEFAULT_MEASURE]),
        ),
    script:
        JOB_SCRIPT


rule conditional:
    """Fit accuracy to the agreement in tags, and pick the example words."""
    input:
        if_allowed("conditional"),
        pairs=of_first_seed("results/{member}/runs/conditional/pairs.tsv"),
        words=of_first_seed("results/{member}/runs/conditional/words.tsv"),
        example=of_first_seed("results/{member}/runs/conditional/example.tsv"),
    output:
        results=results_of("conditional"),
    log:
        "results/{member}/logs/conditional.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job("domainsim.replication.sections.conditional.tables:write_results", label=label_of("main")),
    script:
        JOB_SCRIPT
