# The targets besides `all`: `robustness`, and one for each chapter, section, table and figure.


rule robustness:
    """Repeat the claims with other seeds and other readings of the text."""
    input:
        f"results/{STUDY.study}/report-robustness.html",


for target, wanted in named_targets().items():

    rule:
        name:
            target
        input:
            wanted,
