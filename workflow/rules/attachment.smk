rule attachment_instances:
    """Describe each prepositional phrase of the treebanks, and each chunk that it might attach to."""
    input:
        folds=folds_of("treebanks"),
    output:
        instances="results/{member}/runs/attachment/instances.npz",
    log:
        "results/{member}/logs/attachment_instances.log",
    benchmark:
        "results/{member}/benchmarks/attachment_instances.tsv"
    priority: FIRST
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(400, 10),
        runtime=minutes(5),
    params:
        job=job("domainsim.replication.sections.attachment.instances:write_instances"),
    script:
        JOB_SCRIPT


rule run_attacher:
    """Train the PP-attacher on one fold of every treebank domain, and score it on the others."""
    input:
        folds=folds_of("treebanks"),
        instances=shared("results/{member}/runs/attachment/instances.npz"),
    output:
        runs="results/{member}/runs/attachment/fold-{fold}.tsv",
    log:
        "results/{member}/logs/run_attacher/{fold}.log",
    benchmark:
        "results/{member}/benchmarks/run_attacher/{fold}.tsv"
    priority: first_if("fold", "0", otherwise=0)
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(400, 6),
        runtime=minutes(5, 0.01),
    params:
        job=job(
            "domainsim.replication.sections.attachment.runs:write_runs",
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
        job=job("domainsim.replication.sections.attachment.tables:write_results", label=label_of("treebanks")),
    script:
        JOB_SCRIPT
