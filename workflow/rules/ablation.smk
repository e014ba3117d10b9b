rule lexical_robustness:
    """Classify the attacher's instances without each triple of features, for every pair of domains."""
    input:
        folds=folds_of("treebanks"),
        instances=shared("results/{member}/runs/attachment/instances.npz"),
    output:
        runs="results/{member}/runs/ablation.tsv",
    log:
        "results/{member}/logs/lexical_robustness.log",
    benchmark:
        "results/{member}/benchmarks/lexical_robustness.tsv"
    priority: LONG
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(600, 16),
        runtime=minutes(5, 0.12),
    params:
        job=job("domainsim.replication.sections.ablation.runs:write_runs", n_folds=setting("ablation.folds")),
    script:
        JOB_SCRIPT


rule ablation:
    """Average the scores by how many lexical features were omitted."""
    input:
        if_allowed("ablation"),
        runs=shared("results/{member}/runs/ablation.tsv"),
    output:
        results=results_of("ablation"),
    log:
        "results/{member}/logs/ablation.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job("domainsim.replication.sections.ablation.tables:write_results", label=label_of("treebanks")),
    script:
        JOB_SCRIPT
