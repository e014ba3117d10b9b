rule omit_features:
    """Classify the instances of each held-out domain without each of one classifier's features."""
    input:
        corpora=corpora_of("main"),
    output:
        runs="results/{member}/runs/features/{part}.tsv",
    log:
        "results/{member}/logs/omit_features/{part}.log",
    benchmark:
        "results/{member}/benchmarks/omit_features/{part}.tsv"
    priority: LONG
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(600, 6),
        runtime=minutes(10, 0.7),
    params:
        job=job(
            "domainsim.sections.real_features.runs:write_runs",
            role=domains_of("main"),
            settings=setting("real_features"),
            seed=setting("seed"),
        ),
    script:
        JOB_SCRIPT


rule real_features:
    """Average each feature's harm and deviation over the held-out domains."""
    input:
        if_allowed("real-features"),
        runs=shared("results/{member}/runs/features/{part}.tsv", part=["known", "unknown", "injected"]),
    output:
        results=results_of("real-features"),
    log:
        "results/{member}/logs/real_features.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job("domainsim.sections.real_features.tables:write_results", label=label_of("main")),
    script:
        JOB_SCRIPT
