# The tables of chapters 2, 3 and 5, and the points behind their figures.


SHUFFLE_GROUPS = min(4, STUDY.homogeneity.shuffles)
OTHER_EQUAL = "tokens" if STUDY.roles.main.equal == "sentences" else "sentences"
OTHER_SAMPLE = run_files("main", OTHER_EQUAL, HEADLINE_TAGGER)


rule measure_properties:
    output:
        outputs_of("measures"),
    log:
        f"{RESULTS}/logs/measure_properties.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=settings("measure_properties"),
    script:
        "../scripts/measure_properties.py"


rule main_sizes:
    input:
        corpora=corpus_files("main"),
    output:
        outputs_of("main-corpus"),
    log:
        f"{RESULTS}/logs/main_sizes.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 4),
        runtime=minutes(5),
    params:
        settings=settings("sizes", role=role_settings("main"), corpus=corpus_label(STUDY, "main"), groups={}),
    script:
        "../scripts/sizes.py"


use rule main_sizes as second_sizes with:
    input:
        corpora=corpus_files("second"),
    output:
        outputs_of("second-corpus"),
    log:
        f"{RESULTS}/logs/second_sizes.log",
    params:
        settings=settings(
            "sizes",
            role=role_settings("second"),
            corpus=corpus_label(STUDY, "second"),
            groups=STUDY.roles.selection.merge,
        ),


use rule main_sizes as treebank_sizes with:
    input:
        corpora=corpus_files("treebanks"),
    output:
        outputs_of("treebanks"),
    log:
        f"{RESULTS}/logs/treebank_sizes.log",
    params:
        settings=settings(
            "sizes", role=role_settings("treebanks"), corpus=corpus_label(STUDY, "treebanks"), groups={}
        ),


rule stability:
    input:
        corpora=corpus_files("main"),
    output:
        outputs_of("stability"),
    log:
        f"{RESULTS}/logs/stability.log",
    benchmark:
        f"{RESULTS}/benchmarks/stability.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 6),
        runtime=minutes(5, 0.01),
    params:
        settings=settings(
            "stability",
            "seed",
            "stability",
            "measure_options",
            role=role_settings("main"),
            corpus=corpus_label(STUDY, "main"),
            uses=measure_code(STUDY.stability.measures),
        ),
    script:
        "../scripts/stability.py"


rule cross_domain:
    input:
        **run_files("main"),
        other_runs=lambda wildcards: OTHER_SAMPLE["runs"] if both_normalisations() else [],
        other_distances=lambda wildcards: OTHER_SAMPLE["distances"] if both_normalisations() else [],
    output:
        outputs_of("cross-domain"),
    log:
        f"{RESULTS}/logs/cross_domain.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=settings(
            "cross_domain",
            "seed",
            "cross_domain.plotted",
            "roles.main.equal",
            other_equal=OTHER_EQUAL,
            corpus=corpus_label(STUDY, "main"),
        ),
    script:
        "../scripts/cross_domain.py"


rule matrices:
    input:
        **run_files("main"),
    output:
        outputs_of("matrices"),
    log:
        f"{RESULTS}/logs/matrices.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=settings("matrices", "cross_domain.matrix_measure", corpus=corpus_label(STUDY, "main")),
    script:
        "../scripts/matrices.py"


rule combine_measures:
    input:
        **run_files("main", taggers=HEADLINE_TAGGER),
    output:
        tables=outputs_of("combined"),
        weights=f"{RESULTS}/runs/combined-weights.tsv",
    log:
        f"{RESULTS}/logs/combine_measures.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500),
        runtime=minutes(5),
    params:
        settings=settings("combine_measures", "seed", corpus=corpus_label(STUDY, "main")),
    script:
        "../scripts/combine_measures.py"


rule second_corpus:
    input:
        **run_files("second", taggers=HEADLINE_TAGGER),
        weights=rules.combine_measures.output.weights,
    output:
        outputs_of("transfer"),
    log:
        f"{RESULTS}/logs/second_corpus.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=settings("second_corpus", corpus=corpus_label(STUDY, "second")),
    script:
        "../scripts/second_corpus.py"


rule random_parts:
    input:
        corpora=corpus_files("main"),
    output:
        runs=f"{RESULTS}/runs/random-parts/group-{{group}}.tsv",
    log:
        f"{RESULTS}/logs/random_parts/{{group}}.log",
    benchmark:
        f"{RESULTS}/benchmarks/random_parts/{{group}}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(600, 4),
        runtime=minutes(10, 0.05),
    params:
        settings=settings(
            "random_parts",
            "seed",
            "folds",
            "measure_options",
            "named_domains",
            "homogeneity.shuffles",
            groups=SHUFFLE_GROUPS,
            role=role_settings("main"),
            **with_tagger(measures=measure_ids.RANDOM_PARTS),
        ),
    script:
        "../scripts/random_parts.py"


rule homogeneity:
    input:
        expand(rules.random_parts.output.runs, group=range(SHUFFLE_GROUPS)),
    output:
        outputs_of("homogeneity"),
    log:
        f"{RESULTS}/logs/homogeneity.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=settings("homogeneity", corpus=corpus_label(STUDY, "main")),
    script:
        "../scripts/homogeneity.py"


rule in_domain:
    input:
        **run_files("main"),
        folds=folds_file("main"),
    output:
        outputs_of("in-domain"),
    log:
        f"{RESULTS}/logs/in_domain.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 8),
        runtime=minutes(5, 0.02),
    params:
        settings=settings(
            "in_domain",
            "folds.train_on",
            "measure_options",
            corpus=corpus_label(STUDY, "main"),
            uses=measure_code(measure_ids.IN_DOMAIN),
        ),
    script:
        "../scripts/in_domain.py"


rule conditional:
    input:
        corpora=corpus_files("main"),
        folds=folds_file("main"),
    output:
        outputs_of("conditional"),
    log:
        f"{RESULTS}/logs/conditional.log",
    benchmark:
        f"{RESULTS}/benchmarks/conditional.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(600, 3),
        runtime=minutes(5, 0.02),
    params:
        settings=settings(
            "conditional",
            "conditional",
            "measure_options",
            "named_domains",
            role=role_settings("main"),
            corpus=corpus_label(STUDY, "main"),
            **with_tagger(measures=[measure_ids.RENYI]),
        ),
    script:
        "../scripts/conditional.py"
