"""OpenCV's Boost, discrete, real or gentle, as a program for `conform`."""

import json
import sys
import tempfile

import cv2
import numpy as np


def train(X, y, rounds, kind=cv2.ml.BOOST_DISCRETE):
    model = cv2.ml.Boost_create()
    model.setBoostType(kind)
    model.setWeakCount(rounds)
    model.setMaxDepth(1)
    model.setWeightTrimRate(0)
    model.setMinSampleCount(1)
    model.train(np.asarray(X, np.float32), cv2.ml.ROW_SAMPLE, np.asarray(y, np.int32))
    return model


def read_round(tree, X, is_real):
    """A saved tree lists its root, then any leaves. Each holds its class and what it adds to f."""
    root, *leaves = tree["nodes"]
    split = root["splits"][0] if leaves else {"var": 0, "le": 0}
    nodes = leaves or [root, root]
    left, right = [node["value"] if is_real else 2 * node["norm_class_idx"] - 1 for node in nodes]
    feature, threshold = split["var"], float(np.float32(split["le"]))
    values = np.where(X[:, feature] <= threshold, left, right).tolist()
    stump = {"feature": feature, "threshold": threshold, "left": left, "right": right}
    if is_real:
        return {"outputs": values, "stump": stump}
    return {"predictions": values, "alpha": nodes[0]["value"] * left, "stump": stump}


def answer(case):
    X = np.asarray(case["X"], np.float32)
    X_new = np.asarray(case["X_new"], np.float32)
    kinds = {"real": cv2.ml.BOOST_REAL, "gentle": cv2.ml.BOOST_GENTLE}
    kind = kinds.get(case.get("variant"), cv2.ml.BOOST_DISCRETE)
    is_real = kind != cv2.ml.BOOST_DISCRETE
    model = train(X, case["y"], case["n_rounds"], kind)
    with tempfile.NamedTemporaryFile(suffix=".json") as file:
        model.save(file.name)
        trees = json.load(file)["opencv_ml_boost"]["trees"]
    return {
        "rounds": [read_round(tree, X, is_real) for tree in trees],
        "predictions": model.predict(X)[1].ravel().tolist(),
        "new_predictions": model.predict(X_new)[1].ravel().tolist(),
        "scores": model.predict(X, flags=cv2.ml.DTREES_PREDICT_SUM)[1].ravel().tolist(),
    }


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
