# Selection, feature deviation and self-training.


rule run_selection:
    input:
        corpora=corpus_files("selection"),
    output:
        subsets=f"{RESULTS}/runs/selection/subsets-{{group}}.tsv",
        curves=f"{RESULTS}/runs/selection/curves-{{group}}.tsv",
    log:
        f"{RESULTS}/logs/run_selection/{{group}}.log",
    benchmark:
        f"{RESULTS}/benchmarks/run_selection/{{group}}.tsv"
    priority: LONG
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(700, 25),
        runtime=minutes(10, 1),
    params:
        settings=settings(
            "run_selection",
            "seed",
            "selection",
            "measure_options",
            role=role_settings("selection"),
            **with_tagger(measures=measure_ids.SELECTION),
        ),
    script:
        "../scripts/run_selection.py"


rule selection:
    input:
        subsets=expand(rules.run_selection.output.subsets, group=range(GROUPS)),
        curves=expand(rules.run_selection.output.curves, group=range(GROUPS)),
        fits=lambda wildcards: f"{RESULTS}/tables/table-3.4.tsv" if "cross-domain" in planned() else [],
    output:
        outputs_of("selection"),
    log:
        f"{RESULTS}/logs/selection.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=settings("selection", "selection.epsilon", corpus=corpus_label(STUDY, "selection")),
    script:
        "../scripts/selection.py"


rule synthetic_features:
    output:
        outputs_of("synthetic-features"),
    log:
        f"{RESULTS}/logs/synthetic_features.log",
    benchmark:
        f"{RESULTS}/benchmarks/synthetic_features.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(600),
        runtime=minutes(5),
    params:
        settings=settings("synthetic_features", "seed", "synthetic_features"),
    script:
        "../scripts/synthetic_features.py"


rule omit_features:
    input:
        corpora=corpus_files("main"),
    output:
        runs=f"{RESULTS}/runs/features/{{part}}.tsv",
    log:
        f"{RESULTS}/logs/omit_features/{{part}}.log",
    benchmark:
        f"{RESULTS}/benchmarks/omit_features/{{part}}.tsv"
    priority: LONG
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(600, 6),
        runtime=minutes(10, 0.7),
    params:
        settings=settings("omit_features", "seed", "real_features", role=role_settings("main")),
    script:
        "../scripts/omit_features.py"


rule real_features:
    input:
        expand(rules.omit_features.output.runs, part=["known", "unknown", "injected"]),
    output:
        outputs_of("real-features"),
    log:
        f"{RESULTS}/logs/real_features.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=settings("real_features", corpus=corpus_label(STUDY, "main")),
    script:
        "../scripts/real_features.py"


rule selftraining_sample:
    input:
        corpora=corpus_files("main"),
    output:
        sample=f"{RESULTS}/folds/selftraining.npz",
        named=f"{RESULTS}/folds/selftraining-domains.json",
    log:
        f"{RESULTS}/logs/selftraining_sample.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 4),
        runtime=minutes(5),
    params:
        settings=settings(
            "selftraining_sample", "seed", "selftraining.tokens", "named_domains", role=role_settings("main")
        ),
    script:
        "../scripts/selftraining_sample.py"


rule run_selftraining:
    input:
        sample=rules.selftraining_sample.output.sample,
    output:
        runs=f"{RESULTS}/runs/selftraining/group-{{group}}.tsv",
    log:
        f"{RESULTS}/logs/run_selftraining/{{group}}.log",
    benchmark:
        f"{RESULTS}/benchmarks/run_selftraining/{{group}}.tsv"
    priority: LONG
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(600, 12),
        runtime=minutes(5, 0.25),
    params:
        settings=settings("run_selftraining", "seed", **with_tagger()),
    script:
        "../scripts/run_selftraining.py"


rule selftraining_distances:
    input:
        sample=rules.selftraining_sample.output.sample,
    output:
        pairs=f"{RESULTS}/distances/selftraining/pairs.tsv",
        triples=f"{RESULTS}/distances/selftraining/triples.tsv",
    log:
        f"{RESULTS}/logs/selftraining_distances.log",
    benchmark:
        f"{RESULTS}/benchmarks/selftraining_distances.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500, 16),
        runtime=minutes(5, 0.03),
    params:
        settings=settings(
            "selftraining_distances",
            "measures",
            "measure_options",
            uses=measure_code([measure_ids.RENYI, *STUDY.measures]),
        ),
    script:
        "../scripts/selftraining_distances.py"


rule selftraining:
    input:
        **rules.selftraining_distances.output,
        runs=expand(rules.run_selftraining.output.runs, group=range(GROUPS)),
        named=rules.selftraining_sample.output.named,
        fits=f"{RESULTS}/tables/table-3.4.tsv",
    output:
        outputs_of("selftraining"),
    log:
        f"{RESULTS}/logs/selftraining.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=settings("selftraining", "seed", "selftraining.gain", corpus=corpus_label(STUDY, "main")),
    script:
        "../scripts/selftraining.py"
