# The jobs' environment under --software-deployment-method conda, for runs from the top of a clone.
# Snakemake builds it in .snakemake/conda/, from where ../.. is that top too.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python =3.12
  - pip
  - pip:
      - --requirement ../../requirements.txt
      - --editable ../..
