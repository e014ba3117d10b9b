"""Run a Hugging Face model on texts or words of any length. This needs the extra `models`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any, Literal, NamedTuple

import numpy as np

from domainsim.arrays import Floats
from domainsim.errors import DomainsimError
from domainsim.progress import steps

#: From a model's output for a batch, a tensor of window × subword × value, or of window × value.
Take = Callable[[Any], Any]

_SUBWORDS_PER_BATCH = 2048
_SUBWORDS_PER_GPU_BATCH = 16_384
#: A tokenizer that knows no limit gives a huge number.
_NO_LIMIT = 1_000_000


class _Window(NamedTuple):
    """The part of an example that the model sees at once."""

    example: int
    start: int
    ids: list[int]


def require_extra(purpose: str) -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise DomainsimError(
            f"{purpose} needs torch and transformers. Install them with: pip install 'domainsim[models]' "
            "(in a clone: ./run pip install torch transformers)"
        )


@contextmanager
def _loading(name: str) -> Iterator[None]:
    """Turn the library's many errors into one, and keep its reports on each weight off the terminal."""
    from transformers.utils import logging

    verbosity, has_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    except Exception as error:
        cause = str(error).strip().partition("\n")[0].rstrip(". ")
        if "trust_remote_code" in str(error):
            problem = "needs code of its own, which is never run here. Run it yourself, and give its outputs"
        else:
            problem = f"cannot be loaded ({cause}). Give a model's folder, or its name on Hugging Face"
        raise DomainsimError(f"model {name}: {problem}.") from error
    finally:
        logging.set_verbosity(verbosity)
        if has_bars:
            logging.enable_progress_bar()


def load_config(name: str) -> Any:
    """Load the model's configuration, without its weights."""
    require_extra(f"The model {name}")
    from transformers import AutoConfig

    with _loading(name):
        return AutoConfig.from_pretrained(name, trust_remote_code=False)


class Pretrained:
    """A frozen model and its tokenizer, on a GPU if there is one.

    `auto_class` names a class of transformers, such as "AutoModel". `changes` go to the model's config.
    """

    def __init__(self, name: str, auto_class: str, **changes: Any) -> None:
        require_extra(f"The model {name}")
        import torch
        import transformers

        self.name = name
        self._device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
        with _loading(name):
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            model, report = getattr(transformers, auto_class).from_pretrained(
                name, trust_remote_code=False, output_loading_info=True, dtype=torch.float32, **changes
            )
        self._model = model.to(self._device).eval()
        #: The weights that the saved model lacks, and that are therefore random.
        self.missing_weights = sorted(report["missing_keys"])
        if len(self._tokenizer) <= len(self._tokenizer.all_special_ids):
            raise DomainsimError(f"model {name}: has no tokenizer. Save that in the same folder.")

        sample = self._tokenizer("a", return_special_tokens_mask=True)
        inner = [place for place, is_special in enumerate(sample["special_tokens_mask"]) if not is_special]
        self._before, self._after = sample["input_ids"][: inner[0]], sample["input_ids"][inner[-1] + 1 :]
        self._unknown = [self._tokenizer.unk_token_id or 0]
        #: The most subwords of an example that the model sees at once.
        self.window = self._positions() - len(self._before) - len(self._after)
        #: How many of the examples so far were longer than that.
        self.n_long = 0

    def per_text(self, texts: Sequence[str], take: Take) -> Floats:
        """Return text × value. A long text gets the mean over its windows, which are of equal length."""
        ids = self._subwords(texts)
        parts: list[list[Floats]] = [[] for _ in texts]
        for window, values in self._run(ids, take, overlap=0):
            parts[window.example].append(values)
        return np.array([np.mean(values, axis=0) for values in parts])

    def per_pair(self, pairs: Sequence[tuple[str, str]], take: Take) -> Floats:
        """Return pair × value. A pair that is too long loses the end of its longer text, as in training."""
        first, second = map(list, zip(*pairs, strict=True))
        limit = self._positions()
        self.n_long += sum(
            len(ids) > limit for ids in self._tokenizer(first, second, verbose=False)["input_ids"]
        )
        encoded = self._tokenizer(first, second, truncation=True, max_length=min(limit, _NO_LIMIT))
        values = dict(self._forward({name: encoded[name] for name in encoded}, take))
        return np.array([values[number] for number in range(len(pairs))])

    def per_word(
        self,
        sentences: Sequence[Sequence[str]],
        take: Take,
        subword: Literal["first", "last"],
        after_space: bool = True,
    ) -> list[Floats]:
        """Return word × value for each sentence. A word is read from the window that has it most central.

        With `after_space`, words are cut as in running text. Without it, the tokenizer's settings decide.
        """
        pieces = self._pieces({word for words in sentences for word in words}, " " * after_space)
        ids = [[piece for word in words for piece in pieces[word]] for words in sentences]
        places = []
        for words in sentences:
            sizes = np.array([len(pieces[word]) for word in words], np.int64)
            places.append(sizes.cumsum() - (sizes if subword == "first" else 1))

        results: dict[int, Floats] = {}
        context = [np.full(len(words), -1) for words in sentences]
        for window, values in self._run(ids, take, overlap=self.window // 4):
            inside = places[window.example] - window.start
            from_edge = np.minimum(inside, len(window.ids) - 1 - inside)  # negative outside the window
            better = from_edge > context[window.example]
            context[window.example][better] = from_edge[better]
            result = results.setdefault(window.example, np.empty((len(inside), values.shape[1]), np.float32))
            result[better] = values[len(self._before) + inside[better]]
        return [results[example] for example in range(len(sentences))]

    def _positions(self) -> int:
        # RoBERTa and its kin keep their first positions for padding.
        padding = getattr(getattr(self._model.base_model, "embeddings", None), "padding_idx", None)
        positions = getattr(self._model.config, "max_position_embeddings", -1)
        if positions < 0:  # as XLNet says that it has no limit
            positions = _NO_LIMIT
        return min(self._tokenizer.model_max_length, positions - (0 if padding is None else padding + 1))

    def _subwords(self, texts: Sequence[str]) -> list[list[int]]:
        if not len(texts):
            return []
        return self._tokenizer(list(texts), add_special_tokens=False, verbose=False)["input_ids"]

    def _pieces(self, words: set[str], space: str) -> dict[str, list[int]]:
        """Return each word's subwords. A word that the tokenizer drops gets the unknown one."""
        ordered = sorted(words)
        ids = self._subwords([space + word for word in ordered])
        return {word: pieces or self._unknown for word, pieces in zip(ordered, ids, strict=True)}

    def _windows(self, example: int, ids: list[int], overlap: int) -> list[_Window]:
        if len(ids) <= self.window:
            return [_Window(example, 0, ids)]
        self.n_long += 1
        count = -(-(len(ids) - overlap) // (self.window - overlap))
        size = -(-(len(ids) - overlap) // count) + overlap
        starts = np.linspace(0, len(ids) - size, count).round().astype(int).tolist()
        return [_Window(example, start, ids[start : start + size]) for start in starts]

    def _run(self, examples: list[list[int]], take: Take, overlap: int) -> Iterator[tuple[_Window, Floats]]:
        windows = [one for number, ids in enumerate(examples) for one in self._windows(number, ids, overlap)]
        # Without special tokens, an empty example would give the model nothing to read.
        rows = [[*self._before, *window.ids, *self._after] or self._unknown for window in windows]
        return ((windows[number], values) for number, values in self._forward({"input_ids": rows}, take))

    def _forward(self, inputs: dict[str, list[list[int]]], take: Take) -> Iterator[tuple[int, Floats]]:
        """Yield each row's number and values. A batch has rows of one length, so nothing is padded."""
        import torch

        by_length: dict[int, list[int]] = {}
        for number, ids in enumerate(inputs["input_ids"]):
            by_length.setdefault(len(ids), []).append(number)
        budget = _SUBWORDS_PER_BATCH if self._device.type == "cpu" else _SUBWORDS_PER_GPU_BATCH
        # A decoder without a padding token refuses more than one example at a time.
        is_single = getattr(self._model.config, "pad_token_id", None) is None
        batches = []
        for length, numbers in by_length.items():
            size = 1 if is_single else max(1, budget // length)
            batches += [numbers[first : first + size] for first in range(0, len(numbers), size)]

        for batch in steps(batches, f"Running {self.name}"):
            with torch.inference_mode():
                tensors = {
                    name: torch.tensor([rows[number] for number in batch], device=self._device)
                    for name, rows in inputs.items()
                }
                tensors["attention_mask"] = torch.ones_like(tensors["input_ids"])
                values = take(self._model(**tensors)).float().cpu().numpy()
            yield from zip(batch, values, strict=True)
