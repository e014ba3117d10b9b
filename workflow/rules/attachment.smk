# PP attachment (3.5).


rule run_attacher:
    input:
        folds=folds_file("treebanks"),
    output:
        runs=f"{RESULTS}/runs/attachment/fold-{{fold}}.tsv",
    log:
        f"{RESULTS}/logs/run_attacher/{{fold}}.log",
    benchmark:
        f"{RESULTS}/benchmarks/run_attacher/{{fold}}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(700, 40),
        runtime=minutes(5, 2),
    params:
        settings=settings("run_attacher", "folds.train_on", **with_tagger()),
    script:
        "../scripts/run_attacher.py"


rule attachment:
    input:
        **run_files("treebanks", taggers=["mbt"]),
        attachments=expand(rules.run_attacher.output.runs, fold=range(STUDY.folds.count)),
    output:
        outputs_of("attachment"),
    log:
        f"{RESULTS}/logs/attachment.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=settings("attachment", corpus=corpus_label(STUDY, "treebanks")),
    script:
        "../scripts/attachment.py"


rule lexical_robustness:
    input:
        folds=folds_file("treebanks"),
    output:
        outputs_of("ablation"),
    log:
        f"{RESULTS}/logs/lexical_robustness.log",
    benchmark:
        f"{RESULTS}/benchmarks/lexical_robustness.tsv"
    priority: LONG
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(600, 40),
        runtime=minutes(5, 10),
    params:
        settings=settings("lexical_robustness", "ablation.folds", corpus=corpus_label(STUDY, "treebanks")),
    script:
        "../scripts/lexical_robustness.py"
