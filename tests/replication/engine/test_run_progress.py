import time

from domainsim.replication.engine.run_progress import RunProgress, clock, stage_of


def test_the_time_left_follows_each_rules_own_pace(monkeypatch):
    now = 0
    monkeypatch.setattr(time, "monotonic", lambda: now)
    progress = RunProgress("", start=0)
    for job, (rule, seconds) in enumerate([("slow", 120), ("quick", 6)]):
        progress.job_started(job, rule)
        now += seconds
        progress.job_ended(job)
    progress.recount(2, [("slow", 1)] * 2 + [("quick", 2)] * 10)
    assert progress.meter(False) == "Training and measuring: 2 of 14 jobs, 2:06 so far, about 5 min to go"


def test_the_long_jobs_that_start_first_do_not_set_the_pace_of_unseen_rules(monkeypatch):
    now = 0
    monkeypatch.setattr(time, "monotonic", lambda: now)
    progress = RunProgress("", start=0)
    for job, seconds in enumerate([100, 80, 60, 6, 3]):
        progress.job_started(job, f"rule {job}")
        now += seconds
        progress.job_ended(job)
    progress.recount(5, [("unseen", 2)] * 20)
    assert progress.meter(False).endswith("about 2 min to go")


def test_no_total_is_given_before_the_corpora_are_read():
    progress = RunProgress("")
    progress.recount(3, [("plan", stage_of("results/open/plan.json")), ("report", stage_of("report.html"))])
    assert progress.meter(False) == "Reading the corpora: 3 jobs, 0:00 so far"


def test_hours():
    assert clock(3723) == "1:02:03"
