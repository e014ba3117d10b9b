# The tables of chapters 2, 3 and 5, and the points behind their figures.

OTHER_EQUAL = "tokens" if STUDY.roles.main.equal == "sentences" else "sentences"
OTHER_SAMPLE = run_files("main", OTHER_EQUAL, ["mbt"] if "mbt" in STUDY.taggers else STUDY.taggers[:1])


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
        mem_mb=memory(500, 6),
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
        mem_mb=memory(500, 6),
        runtime=minutes(5, 0.02),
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
        other_runs=OTHER_SAMPLE["runs"] if STUDY.cross_domain.both_normalisations else [],
        other_distances=OTHER_SAMPLE["distances"] if STUDY.cross_domain.both_normalisations else [],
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
