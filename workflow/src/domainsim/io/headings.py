"""What columns and fields are called. All names are spelt as `column_key` gives them, the likeliest first."""

import re

#: A text, or its list of tokens.
TEXT_FIELDS = ("tokens", "words", "text", "sentence", "content", "body")
#: A single token.
WORD_FIELDS = ("word", "token", "form", "orth", "word form", "wordform", "token text")
#: The tag of a token, or a list of such tags.
TAG_FIELDS = (
    "upos", "pos", "pos tag", "postag", "pos tags", "xpos", "upostag", "cpostag", "xpostag", "tag", "tags",
    "label", "labels", "ner", "ner tag", "ner tags", "ne", "bio", "iob", "entity", "chunk", "chunk tag",
)  # fmt: skip
#: How often a word occurs, in a frequency list.
COUNT_FIELDS = ("count", "counts", "frequency", "freq", "occurrences", "n")
#: Prose under another name, such as `title` or `notes`, more often describes a corpus than is one.
LIKE_TEXT = re.compile(
    r"(text|sentence|content|body|review|tweet|comment|message|post|utterance|abstract|article|document"
    r"|paragraph|passage|phrase|headline|verse|transcript)s?\b|^data$"
)
ID_SUFFIX = r" ?(id|idx|index|no|nr|num|number)?"
#: "Sentence #" has the key "sentence", and "sent_id" has "sent id".
SENTENCE_ID = re.compile(rf"(sentence|sent|utterance|utt|s){ID_SUFFIX}")

_NO_LETTERS = re.compile(r"[\W_]+")


def column_key(name: str) -> str:
    """Return a heading in lower case and without punctuation, so that 'Train path ' equals 'train_path'."""
    return _NO_LETTERS.sub(" ", name).strip().lower()
