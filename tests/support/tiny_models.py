"""Models of a few thousand random weights, saved as Hugging Face saves them."""

import os
import string
from importlib.util import find_spec

import pytest

WINDOW = 16


def require_package(*names):
    """Skip the test without these packages, except in CI, which must have them."""
    if missing := [name for name in names if not find_spec(name)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {', '.join(missing)}")


def tiny_model(folder, kind="BertModel", labels=None, layers=1):
    """Each letter is a subword, and the model has `WINDOW` positions."""
    require_package("torch", "transformers")
    import torch
    import transformers

    letters = string.ascii_lowercase + string.digits + ".,!?'-"
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    transformers.BertTokenizer(vocab={piece: n for n, piece in enumerate(pieces)}).save_pretrained(folder)
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=16,
        num_hidden_layers=layers,
        num_attention_heads=2,
        intermediate_size=16,
        max_position_embeddings=WINDOW,
        initializer_range=0.5,
        **({"id2label": dict(enumerate(labels))} if labels else {}),
    )
    torch.manual_seed(0)
    getattr(transformers, kind)(config).save_pretrained(folder)
    return str(folder)
