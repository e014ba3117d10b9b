usage:
  mandatory-flags:
    desc: >-
      Run it from the top of a clone, where conda installs the library for the jobs. To import it as a module,
      as Snakedeploy does, first install the library of the same version beside Snakemake with `pip install`.
    flags: ""
  software-stack-deployment:
    conda: true
    apptainer: false
    apptainer+conda: false
  report: true
