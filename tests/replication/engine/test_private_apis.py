"""What `domainsim/runtime/` takes from Numba and Snakemake without a promise that it will stay."""

import inspect
import pkgutil
import tomllib

import numba
import pytest
import snakemake.api  # noqa: F401, since its other modules can be imported only after this one

from domainsim.files import PROJECT

#: Each object, the parameters that it is called with, and the module of ours that relies on it.
RELIED_ON = [
    ("numba.core.caching:NullCache.load_overload", ["sig", "target_context"], "compiled.py"),
    ("numba.core.caching:NullCache.save_overload", ["sig"], "compiled.py"),
    ("numba.core.compiler:CompileResult._rebuild", ["target_context"], "compiled.py"),
    ("numba.core.compiler:CompileResult._reduce", [], "compiled.py"),
    ("numba.core.codegen:CPUCodegen.magic_tuple", [], "compiled.py"),
    ("numba.core.codegen:CPUCodeLibrary.has_dynamic_globals", [], "compiled.py"),
    ("numba.core.cpu:CPUTargetOptions._nrt", [], "compiled.py"),
    ("numba.core.dispatcher:Dispatcher.get_call_template", ["args", "kws"], "compiled.py"),
    ("numba.core.types:unliteral", [], "compiled.py"),
    ("numba.core.registry:cpu_target.target_context.refresh", [], "compiled.py"),
    ("numba.core.serialize:dumps", [], "compiled.py"),
    ("numba.cpython.unsafe.numbers:trailing_zeros", [], "bits.py"),
    ("snakemake.dag:DAG.jobs", [], "dag.py"),
    ("snakemake.dag:DAG.needrun_jobs", [], "dag.py"),
    ("snakemake.iocontainers:Wildcards", ["fromdict"], "dag.py"),
    ("snakemake.jobs:Job.products", ["include_logfiles"], "dag.py"),
    ("snakemake.logging:LoggerManager.get_logfile", [], "display.py"),
    ("snakemake.modules:WorkflowModifier.is_main_snakefile", [], "display.py"),
    ("snakemake.workflow:Workflow.exec_mode", [], "display.py"),
    ("snakemake.workflow:Workflow.touch", [], "display.py"),
    ("snakemake.persistence:PersistenceBase.cleanup", ["job"], "dag.py"),
    ("snakemake.rules:Rule.expand_input", ["wildcards"], "dag.py"),
    ("snakemake.rules:Rule.get_wildcards", ["requested_output"], "dag.py"),
    ("snakemake.rules:Rule.is_producer", ["requested_output"], "dag.py"),
    ("snakemake.rules:Rule.params", [], "dag.py"),
    ("snakemake.scheduling.job_scheduler:JobRateLimiter.max_jobs", [], "dag.py"),
    ("snakemake.scheduling.job_scheduler:JobRateLimiter.timespan", [], "dag.py"),
    ("snakemake.workflow:Workflow.scheduler", [], "dag.py"),
    ("snakemake.workflow:Workflow.dag", [], "dag.py"),
    ("snakemake.workflow:Workflow.dryrun", [], "dag.py"),
    ("snakemake.workflow:Workflow.local_exec", [], "dag.py"),
    ("snakemake.workflow:Workflow.persistence", [], "dag.py"),
    ("snakemake.workflow:Workflow.rules", [], "dag.py"),
]


@pytest.mark.parametrize(("name", "parameters", "user"), RELIED_ON)
def test_it_is_still_there(name, parameters, user):
    remedy = f"Adapt domainsim/runtime/{user}, or lower the upper bound in pyproject.toml."
    try:
        found = pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        pytest.fail(f"{name} has moved. {remedy}")
    if parameters:
        assert set(parameters) <= set(inspect.signature(found).parameters), f"{name} has changed. {remedy}"


def test_a_compiled_function_still_has_a_cache_to_replace():
    assert hasattr(numba.njit(lambda: 0), "_cache"), "Adapt domainsim/kernels/compiled.py."


def test_the_graph_still_knows_which_jobs_follow_a_job():
    source = inspect.getsource(pkgutil.resolve_name("snakemake.dag:DAG.__init__"))
    assert "self.depending" in source, "Adapt domainsim/replication/engine/dag.py."


@pytest.mark.parametrize("package", ["numba", "snakemake"])
def test_the_version_has_an_upper_bound(package):
    requirements = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    (requirement,) = (line for line in requirements if line.startswith(f"{package}>"))
    assert ",<" in requirement
