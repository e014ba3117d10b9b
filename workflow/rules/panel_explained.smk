# Why the fit differs between the panel's corpora.


rule explain_corpus:
    """Repeat 3.4.2 in small under other labels and training sizes, and describe each domain."""
    input:
        folds=folds_of("main"),
        as_distributed=folds_as_distributed,
        accuracies=accuracies_of("main", explained_tagger),
    output:
        runs="results/{member}/runs/explained/varied.tsv",
        traits="results/{member}/runs/explained/traits.tsv",
    log:
        "results/{member}/logs/explain_corpus.log",
    wildcard_constraints:
        member=any_of(PANEL),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(400, 10),
        runtime=minutes(5, 0.06),
    params:
        job=job(
            "domainsim.replication.sections.panel_explained.runs:write_runs",
            model=tagger(explained_tagger),
            measure=explained_measure,
            options=setting("measure_options"),
            seed=setting("seed"),
            uses=measure_code(lambda wildcards: [explained_measure()]),
        ),
    script:
        JOB_SCRIPT


rule panel_explained:
    """Set the pooled fit against that for each test domain, on every corpus and across them."""
    input:
        panel_plans,
        pairs=fitted_pairs,
        runs=explained_files("varied"),
        traits=explained_files("traits"),
    output:
        results=results_of("explained"),
    log:
        "results/{member}/logs/panel_explained.log",
    wildcard_constraints:
        member=any_of([RUN] if PANEL else []),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job(
            "domainsim.replication.sections.panel_explained.tables:write_results",
            members=fitted_members,
            tagger=explained_tagger,
            measure=explained_measure,
        ),
    script:
        JOB_SCRIPT
