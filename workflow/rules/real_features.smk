FEATURE_PARTS = ["known", "unknown", "injected"]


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
    priority: first_if("part", "unknown")
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500, 4.5),
        runtime=minutes(5, 0.02),
    params:
        job=job(
            "domainsim.replication.sections.real_features.runs:write_runs",
            role=domains_of("main"),
            settings=setting("real_features"),
            seed=setting("seed"),
        ),
    script:
        JOB_SCRIPT


rule classify_instances:
    """Classify the instances of each held-out domain with all features, on domains of equal size."""
    input:
        folds=folds_of("main"),
    output:
        runs="results/{member}/runs/all-features.tsv",
    log:
        "results/{member}/logs/classify_instances.log",
    benchmark:
        "results/{member}/benchmarks/classify_instances.tsv"
    priority: LONG
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500, 8),
        runtime=minutes(5, 0.05),
    params:
        job=job(
            "domainsim.replication.sections.real_features.runs:write_all_feature_runs",
            known=setting("real_features.fit_known_instances"),
            unknown=setting("real_features.fit_unknown_instances"),
            models=setting("real_features.models"),
            seed=setting("seed"),
        ),
    script:
        JOB_SCRIPT


rule real_features:
    """Average each feature's harm and deviation over the held-out domains."""
    input:
        if_allowed("real-features"),
        runs=shared("results/{member}/runs/features/{part}.tsv", part=FEATURE_PARTS),
        points=of_first_seed("results/{member}/runs/all-features.tsv"),
    output:
        results=results_of("real-features"),
    log:
        "results/{member}/logs/real_features.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job("domainsim.replication.sections.real_features.tables:write_results", label=label_of("main")),
    script:
        JOB_SCRIPT
