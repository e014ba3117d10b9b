# The panel runs the same rules as the study, in larger jobs.
#
# Each rule above has a twin, `<rule>_in_panel`. One job of it calls the rule's function for every seed of a
# corpus, and for every fold, group or part that the study would give a job of its own. The wildcard `panel`
# is the corpus's folder. A rule that constrains the wildcard `member` has no twin.

if PANEL_FOLDERS:
    for original in panel_twins(rules_of_every_member(workflow)):

        rule:
            name:
                f"{original.name}_in_panel"
            input:
                original.inputs,
            output:
                original.outputs,
            log:
                original.log,
            wildcard_constraints:
                **original.constraints,
            priority: AFTER_THE_STUDY
            conda:
                ENVIRONMENT
            resources:
                mem_mb=memory(600, 20),
                runtime=minutes(15, 1),
            params:
                job=original.job,
            script:
                JOB_SCRIPT
