"""The block `mbt`: the memory-based tagger and its two classifiers."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from domainsim.settings import Count, Positive, Settings, as_list


class Knn(Settings):
    """TiMBL's options; the letters are its flags."""

    algorithm: Literal["ib1", "igtree"] = "ib1"  # -a
    metric: Literal["overlap", "mvdm"] = "overlap"  # -m
    weighting: Literal["gain-ratio", "information-gain", "none"] = "gain-ratio"  # -w
    k: Positive = 1  # -k
    vote: Literal["majority", "inverse-distance"] = "majority"  # -d
    mvdm_min_count: Positive = 1  # -L
    ignore: Annotated[list[Positive], BeforeValidator(as_list)] = []  # -m:I, counted from 1


class Mbt(Settings):
    """MBT's options; the letters are the flags of `mbtg`."""

    known_pattern: str = "ddfa"  # -p
    unknown_pattern: str = "dFapsss"  # -P
    ambitag_percent: Annotated[int, Field(ge=0, le=100)] = 5  # -%
    frequent_words: Count = 100  # -M
    rare_count: Count = 5  # -n
    known: Knn = Knn(algorithm="igtree")
    unknown: Knn = Knn()
