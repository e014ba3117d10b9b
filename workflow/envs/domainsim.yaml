# The jobs' environment under --software-deployment-method conda: the library's dependencies, as pinned in
# requirements.txt. It names no other file, since Snakemake may build it anywhere.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python =3.12
  - pip
  - pip:
      - chardet==7.8.0
      - jinja2==3.1.6
      - llvmlite==0.50.0
      - lxml==6.2.1
      - matplotlib==3.11.2
      - nltk==3.10.4
      - numba==0.68.1
      - numpy==2.5.5
      - openpyxl==3.1.5
      - pandas==3.1.2
      - platformdirs==4.16.0
      - pyarrow==27.0.0
      - pydantic==2.14.4
      - pyyaml==6.0.5
      - regex==2026.12.23
      - requests==2.34.2
      - rich==15.0.0
      - scikit-learn==1.10.0
      - scipy==1.18.1
      - typer==0.29.5
      - urllib3==2.8.1
