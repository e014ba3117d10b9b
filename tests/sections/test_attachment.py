from domainsim import make_tagger
from domainsim.learners.attachment.attacher import Attacher, attachment_f1, nearest_candidates
from domainsim.learners.attachment.instances import attachments
from domainsim.sections.attachment.runs import attachment_runs, harmonised
from domainsim.study.columns import RUN
from support.by_hand import accuracy
from support.corpora import tagged, tags_of


def test_an_attachment_run(two_domain_folds):
    folds = two_domain_folds
    parts = (folds.corpus.domains[0], 0), (folds.corpus.domains[1], 1)
    row = attachment_runs(folds, 0, "one", make_tagger("majority")).set_index(RUN).loc[parts[0] + parts[1]]
    train, test = (attachments(folds.corpus).of_sentences(folds.parts[part]) for part in parts)
    assert row["attachment_f1"] == attachment_f1(test, Attacher().fit(train).predict(test))
    assert row["nearest_f1"] == attachment_f1(test, nearest_candidates(test))
    train, test = (harmonised(folds.test_set(part)) for part in parts)
    assert row["harmonised_accuracy"] == accuracy(test, train)


def test_harmonising_changes_only_the_preposition_to():
    assert tags_of(harmonised(tagged("To/IN in/IN to/RB"))) == ["TO", "IN", "RB"]
