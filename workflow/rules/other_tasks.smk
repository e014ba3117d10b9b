# Does distance predict the score on other tasks? Entities are a part of the panel, and sentiment is a target.

from domainsim.replication.sections.other_tasks import settings as task_settings

OF_THE_RUN = any_of([RUN])


rule run_entities:
    """Train taggers on the entities of each domain, and score them on the other domains."""
    input:
        archive="resources/corpora/{corpus}.zip",
        tagged=shared("results/{member}/corpora/{corpus}.npz"),
    output:
        runs="results/{member}/runs/entities/{corpus}.tsv",
    log:
        "results/{member}/logs/run_entities/{corpus}.log",
    wildcard_constraints:
        member=OF_THE_RUN,
    priority: AFTER_THE_STUDY
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(400, 30),
        runtime=minutes(5),
    params:
        job=job(
            "domainsim.replication.sections.other_tasks.runs:write_entity_runs",
            entry=manifest_entry,
            models=partial(several_taggers, task_settings.TAGGERS),
            seeds=PANEL_SEEDS,
            uses=measure_code(task_settings.MEASURES),
        ),
    script:
        JOB_SCRIPT


rule entities:
    """Judge the main claims on entities, and on the parts of speech of the same sentences."""
    input:
        panel_plans,
        runs=entity_runs,
    output:
        results=results_of("entities"),
    log:
        "results/{member}/logs/entities.log",
    wildcard_constraints:
        member=OF_THE_RUN,
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job("domainsim.replication.sections.other_tasks.tables:write_results"),
    script:
        JOB_SCRIPT


rule run_sentiment:
    """Train classifiers on the sentiment of each domain, and score them on the other domains."""
    input:
        labelled=shared("results/{member}/corpora/{corpus}.npz"),
    output:
        runs="results/{member}/runs/sentiment/{corpus}.tsv",
    log:
        "results/{member}/logs/run_sentiment/{corpus}.log",
    wildcard_constraints:
        member=OF_THE_RUN,
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(600),
        runtime=minutes(10),
    params:
        job=job(
            "domainsim.replication.sections.other_tasks.runs:write_sentiment_runs",
            models=partial(several_taggers, taggers_for(STUDY, labels_texts=True)),
            seeds=PANEL_SEEDS,
            uses=measure_code(task_settings.MEASURES),
        ),
    script:
        JOB_SCRIPT


rule judge_sentiment:
    """Judge the main claims on sentiment."""
    input:
        runs=expand("results/{{member}}/runs/sentiment/{corpus}.tsv", corpus=task_settings.SENTIMENT_CORPORA),
    output:
        results=results_of("sentiment"),
    log:
        "results/{member}/logs/judge_sentiment.log",
    wildcard_constraints:
        member=OF_THE_RUN,
    localrule: True
    conda:
        ENVIRONMENT
    params:
        job=job("domainsim.replication.sections.other_tasks.tables:write_results"),
    script:
        JOB_SCRIPT


rule sentiment:
    """Ask whether distance predicts the score of a classifier of sentiment."""
    input:
        tables_of(["sentiment"], RUN),
        figures_of(["sentiment"], FIGURE_KINDS, RUN),
