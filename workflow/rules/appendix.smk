# Appendix A.


rule domain_map:
    input:
        **run_files("main", taggers=HEADLINE_TAGGER),
    output:
        outputs_of("domain-map"),
    log:
        f"{RESULTS}/logs/domain_map.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=settings("domain_map", corpus=corpus_label(STUDY, "main")),
    script:
        "../scripts/domain_map.py"


rule mahalanobis:
    input:
        **run_files("main", taggers=HEADLINE_TAGGER),
        corpora=corpus_files("main"),
    output:
        outputs_of("mahalanobis"),
    log:
        f"{RESULTS}/logs/mahalanobis.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(300, 4),
        runtime=minutes(5),
    params:
        settings=settings(
            "mahalanobis",
            "seed",
            "mahalanobis",
            "measure_options",
            role=role_settings("main"),
            corpus=corpus_label(STUDY, "main"),
        ),
    script:
        "../scripts/mahalanobis.py"


rule artificial:
    output:
        outputs_of("artificial"),
    log:
        f"{RESULTS}/logs/artificial.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=settings(
            "artificial", uses=[*published("A.2", "A.3"), *measure_code(measure_ids.ARTIFICIAL)]
        ),
    script:
        "../scripts/artificial.py"


rule significance_examples:
    output:
        outputs_of("significance"),
    log:
        f"{RESULTS}/logs/significance_examples.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        settings=settings("significance_examples", uses=published("A.5")),
    script:
        "../scripts/significance_examples.py"
