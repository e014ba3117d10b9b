# A target for each chapter, section, table and figure.

for target, wanted in named_targets().items():

    rule:
        name:
            target
        input:
            wanted,
