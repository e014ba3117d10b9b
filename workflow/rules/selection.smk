from domainsim.replication.sections.selection.settings import SELECTION_MEASURES


rule run_selection:
    """For some of the test domains: select sentences from all others, and tag with each selection."""
    input:
        corpora=corpora_of("selection"),
    output:
        subsets="results/{member}/runs/selection/subsets-{group}.tsv",
    log:
        "results/{member}/logs/run_selection/{group}.log",
    benchmark:
        "results/{member}/benchmarks/run_selection/{group}.tsv"
    priority: first_if("group", "0")
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500, 20),
        runtime=minutes(5, 0.1),
    params:
        job=job(
            "domainsim.replication.sections.selection.runs:write_subsets",
            role=domains_of("selection"),
            model=tagger("mbt"),
            settings=setting("selection"),
            options=setting("measure_options"),
            seed=setting("seed"),
            uses=measure_code(SELECTION_MEASURES),
        ),
    script:
        JOB_SCRIPT


rule run_selection_controls:
    """For the same domains: score growing parts of the selections, and select from other pools."""
    input:
        corpora=corpora_of("selection"),
    output:
        curves="results/{member}/runs/selection/curves-{group}.tsv",
        without_nearest="results/{member}/runs/selection/without-nearest-{group}.tsv",
        uncapped="results/{member}/runs/selection/uncapped-{group}.tsv",
    log:
        "results/{member}/logs/run_selection_controls/{group}.log",
    benchmark:
        "results/{member}/benchmarks/run_selection_controls/{group}.tsv"
    priority: LONG
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(500, 20),
        runtime=minutes(5, 0.1),
    params:
        job=job(
            "domainsim.replication.sections.selection.runs:write_controls",
            role=domains_of("selection"),
            model=tagger("mbt"),
            settings=setting("selection"),
            options=setting("measure_options"),
            seed=setting("seed"),
            uses=measure_code(SELECTION_MEASURES),
        ),
    script:
        JOB_SCRIPT


rule selection:
    """Set each selection beside the whole pool and a random subset."""
    input:
        if_allowed("selection"),
        subsets=shared("results/{member}/runs/selection/subsets-{group}.tsv", group=range(GROUPS)),
        curves=of_first_seed("results/{member}/runs/selection/curves-{group}.tsv", group=range(GROUPS)),
        without_nearest=of_first_seed(
            "results/{member}/runs/selection/without-nearest-{group}.tsv", group=range(GROUPS)
        ),
        uncapped=of_first_seed("results/{member}/runs/selection/uncapped-{group}.tsv", group=range(GROUPS)),
        fits=only_if(is_planned("cross-domain"), "results/{member}/tables/table-3.4.tsv"),
    output:
        results=results_of("selection"),
    log:
        "results/{member}/logs/selection.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job(
            "domainsim.replication.sections.selection.tables:write_results",
            epsilon=setting("selection.epsilon"),
            label=label_of("selection"),
        ),
    script:
        JOB_SCRIPT
