"""Each test shows what a part of `private_api.py` works around. If one fails, that part can go.

That the parts still work is shown by `tests/workflow/`.
"""

import inspect

import pytest
import snakemake.api  # noqa: F401, since its other modules can be imported only after this one
from snakemake.cli import get_argument_parser
from snakemake.common import Rules
from snakemake.rules import RuleProxy
from snakemake.scheduling.job_scheduler import JobScheduler
from snakemake.script import PythonScript
from snakemake.workflow import Workflow


def test_shared_files_and_recipe_of_since_a_rule_does_not_say_which_files_it_makes_or_how_it_is_constrained():
    public = {name for name in vars(RuleProxy) if not name.startswith("_")}
    assert public == {"input", "output", "params", "log", "benchmark"}


def test_rules_of_every_member_since_a_snakefile_cannot_list_its_rules():
    assert not hasattr(Rules, "__iter__")


def test_wanted_files_since_a_handler_is_given_only_the_log():
    assert list(inspect.signature(Workflow.onsuccess).parameters) == ["self", "func"]
    assert "self._onsuccess(self.logger_manager.get_logfile())" in inspect.getsource(Workflow.execute)


def test_quote_interpreter_since_a_script_is_started_with_the_bare_path():
    source = inspect.getsource(PythonScript.execute_script)
    assert "{py_exec} {fname:q}" in source


def test_drop_default_rate_limit_since_the_limit_is_on_and_sets_a_timer_for_each_job():
    limit = get_argument_parser().parse_args([]).max_jobs_per_timespan
    assert (limit.max_jobs, limit.timespan) == (100, 1)
    assert "threading.Timer" in inspect.getsource(JobScheduler)


def test_around_finding_jobs_since_onstart_comes_after_that_and_not_always():
    source = inspect.getsource(Workflow.execute)
    assert (
        source.index("self._build_dag()")
        < source.index("NOTHING_TO_BE_DONE")
        < source.index("self._onstart(")
    )


def test_prepare_status_command_since_the_executor_does_not_quote_it():
    executor = pytest.importorskip("snakemake_executor_plugin_cluster_generic").Executor
    assert "{statuscmd} '{jobid}'" in inspect.getsource(executor.check_active_jobs)
