"""The functions are quiet and quick to import, and lose no warning."""

import logging
import subprocess
import sys

import domainsim as ds

TEXT = [["the", "fog", "lifted"]] * 6


def python(code):
    """A new process, because pytest's own log handlers would hide what Python prints by default."""
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


def test_a_readers_warning_is_kept_and_not_printed():
    done = python(
        "import domainsim as ds\n"
        "result = ds.rank(['the fog'], {'a': ['the rain']}, reading={'word_column': 2})\n"
        "assert 'does not apply' in result.warnings[0] and result.warnings[0] in repr(result)"
    )
    assert (done.stdout, done.stderr) == ("", "")


def test_a_caveat_is_kept_even_with_logging_turned_off():
    logging.disable()
    try:
        result = ds.selftrain({"large": TEXT * 3}, train=TEXT, target=TEXT, equal_size=False)
    finally:
        logging.disable(logging.NOTSET)
    assert [warning[:20] for warning in result.warnings] == ["large has 3.00 times"]


def test_a_corpus_name_is_shown_as_it_is():
    assert "[bold]:smile:" in repr(ds.rank(["Rain"], {"[bold]:smile:": TEXT}))


def test_changing_the_dict_leaves_the_result_alone():
    result = ds.rank(["Rain"], {"a": TEXT})
    result.to_dict()["ranking"].clear()
    assert len(result.to_dict()["ranking"]) == 1


def test_the_package_and_the_commands_help_load_no_heavy_library():
    loaded = python("import sys, domainsim, domainsim.cli.main; print(*sys.modules)").stdout.split()
    assert not {"numpy", "pandas", "pydantic", "numba", "snakemake"} & set(loaded)
