usage:
  mandatory-flags:
    desc: >-
      The rules import the library of this repository. Install it beside Snakemake first, with
      `pip install .` in a clone of the same version.
    flags: ""
  software-stack-deployment:
    conda: false
    apptainer: false
    apptainer+conda: false
  report: true
