"""The error of NannyML's CBPE on the batches of `bench_estimate`, for the accuracy of a classifier of texts.

    python bench_cbpe.py CASES.json

CASES.json is from `bench_estimate --cases`. Run this in an environment of its own, after
`pip install nannyml statsmodels`.
"""

import json
import os
import sys
import warnings
from pathlib import Path

import numpy as np
import pandas as pd


def main():
    os.environ["NML_DISABLE_USAGE_LOGGING"] = "1"
    warnings.simplefilter("ignore")  # it would rather have six or more chunks
    import nannyml

    given = json.loads(Path(sys.argv[1]).read_text())
    probs = np.array(given["probs"])
    columns = {number: f"p{number}" for number in range(probs.shape[1])}
    table = pd.DataFrame(probs, columns=columns.values()).assign(
        y_pred=probs.argmax(axis=1), y_true=given["gold"]
    )
    rows = []
    for case in given["cases"]:
        cbpe = nannyml.CBPE(
            metrics=["accuracy"],
            y_pred_proba="p1" if len(columns) == 2 else columns,
            y_pred="y_pred",
            y_true="y_true",
            problem_type="classification_binary" if len(columns) == 2 else "classification_multiclass",
            chunk_number=1,
        ).fit(table.iloc[case["reference"]].reset_index(drop=True))
        for mix, examples in case["batches"]:
            batch = table.iloc[examples].reset_index(drop=True)
            result = cbpe.estimate(batch.drop(columns="y_true")).filter(period="analysis").to_df()
            error = result["accuracy", "value"].item() - (batch["y_pred"] == batch["y_true"]).mean()
            rows.append({"mix": mix, "design": case["design"], "error": 100 * abs(error)})
    print(pd.DataFrame(rows).groupby(["mix", "design"]).mean().round(1).to_string())


if __name__ == "__main__":
    main()
