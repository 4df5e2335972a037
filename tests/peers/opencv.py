"""OpenCV's discrete Boost, as a program for `conform`."""

import json
import sys
import tempfile

import cv2
import numpy as np


def train(X, y, rounds):
    model = cv2.ml.Boost_create()
    model.setBoostType(cv2.ml.BOOST_DISCRETE)
    model.setWeakCount(rounds)
    model.setMaxDepth(1)
    model.setWeightTrimRate(0)
    model.setMinSampleCount(1)
    model.train(np.asarray(X, np.float32), cv2.ml.ROW_SAMPLE, np.asarray(y, np.int32))
    return model


def read_round(tree, X):
    """A saved tree lists its root, then any leaves. Each holds its class, and α times that."""
    root, *leaves = tree["nodes"]
    split = root["splits"][0] if leaves else {"var": 0, "le": 0}
    nodes = leaves or [root, root]
    left, right = [2 * node["norm_class_idx"] - 1 for node in nodes]
    feature, threshold = split["var"], float(np.float32(split["le"]))
    return {
        "predictions": np.where(X[:, feature] <= threshold, left, right).tolist(),
        "alpha": nodes[0]["value"] * left,
        "stump": {"feature": feature, "threshold": threshold, "left": left, "right": right},
    }


def answer(case):
    X = np.asarray(case["X"], np.float32)
    X_new = np.asarray(case["X_new"], np.float32)
    model = train(X, case["y"], case["n_rounds"])
    with tempfile.NamedTemporaryFile(suffix=".json") as file:
        model.save(file.name)
        trees = json.load(file)["opencv_ml_boost"]["trees"]
    return {
        "rounds": [read_round(tree, X) for tree in trees],
        "predictions": model.predict(X)[1].ravel().tolist(),
        "new_predictions": model.predict(X_new)[1].ravel().tolist(),
        "scores": model.predict(X, flags=cv2.ml.DTREES_PREDICT_SUM)[1].ravel().tolist(),
    }


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
