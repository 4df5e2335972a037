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
    nodes = [root] * len(X)
    if leaves:
        split = root["splits"][0]
        nodes = [leaves[0 if x <= np.float32(split["le"]) else 1] for x in X[:, split["var"]]]
    signs = [2 * node["norm_class_idx"] - 1 for node in nodes]
    return {"predictions": signs, "alpha": nodes[0]["value"] * signs[0]}


def answer(case):
    X = np.asarray(case["X"], np.float32)
    model = train(X, case["y"], case["n_rounds"])
    with tempfile.NamedTemporaryFile(suffix=".json") as file:
        model.save(file.name)
        trees = json.load(file)["opencv_ml_boost"]["trees"]
    return {
        "rounds": [read_round(tree, X) for tree in trees],
        "predictions": model.predict(X)[1].ravel().tolist(),
        "scores": model.predict(X, flags=cv2.ml.DTREES_PREDICT_SUM)[1].ravel().tolist(),
    }


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
