rule run_attacher:
    """Train the PP-attacher on one fold of every treebank domain, and score it on the others."""
    input:
        folds=folds_of("treebanks"),
    output:
        runs="results/{member}/runs/attachment/fold-{fold}.tsv",
    log:
        "results/{member}/logs/run_attacher/{fold}.log",
    benchmark:
        "results/{member}/benchmarks/run_attacher/{fold}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(700, 40),
        runtime=minutes(5, 2),
    params:
        job=job(
            "domainsim.sections.attachment.runs:write_runs",
            train_on=setting("folds.train_on"),
            model=tagger("mbt"),
        ),
    script:
        JOB_SCRIPT


rule attachment:
    """Fit attachment and tagging scores to distance."""
    input:
        if_allowed("attachment"),
        runs=shared("results/{member}/runs/attachment/fold-{fold}.tsv", fold=each_fold),
        accuracies=accuracies_of("treebanks", ["mbt"]),
        distances=distances_of("treebanks"),
    output:
        results=results_of("attachment"),
    log:
        "results/{member}/logs/attachment.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job("domainsim.sections.attachment.tables:write_results", label=label_of("treebanks")),
    script:
        JOB_SCRIPT
