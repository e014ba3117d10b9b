# From the top of a clone: conda env create --file environment.yml && conda activate domainsim
name: domainsim
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python =3.12
  - pip
  - pip:
      - --requirement requirements.txt
      - --editable .
