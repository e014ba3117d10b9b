# The targets besides `all`: `robustness`, `encoder`, and one for each chapter, section, table and figure.


rule robustness:
    """Repeat the claims with other seeds and other readings of the text."""
    input:
        f"results/{RUN}/report-robustness.html",


rule encoder:
    """Repeat 3.4.2 with a tagger and a distance that draw on a pretrained model."""
    input:
        encoder_results,


rule outline:
    """What `domainsim replicate --plan` asks for."""
    input:
        f"{OUTLINES}/{RUN}.json",


for target, wanted in named_targets().items():

    rule:
        name:
            target
        input:
            wanted,
