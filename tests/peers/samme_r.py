"""SAMME.R from scikit-learn 1.5, as a program for `conform --variant real`."""

import json
import sys
import warnings

from scikit_learn import Recording
from sklearn.ensemble._weight_boosting import _samme_proba


def answer(case):
    X, rate = case["X"], case.get("learning_rate", 1)
    model = Recording(n_estimators=case["n_rounds"], learning_rate=rate, random_state=0)
    model.fit(X, case["y"], sample_weight=case.get("sample_weight"))
    K, rounds = model.n_classes_, []
    for tree, error, weights in zip(model.estimators_, model.estimator_errors_, model.weights_):
        # Its update has the rate, and its score has not, which scales every score alike.
        outputs = rate * _samme_proba(tree, K, X)
        outputs = outputs[:, 1] if K == 2 else outputs
        rounds.append({"outputs": outputs.tolist(), "error": error, "weights": weights})
    return {
        "rounds": rounds,
        "predictions": model.predict(X).tolist(),
        "new_predictions": model.predict(case["X_new"]).tolist(),
        "scores": model.decision_function(X).tolist(),
        "probabilities": model.predict_proba(X).tolist(),
    }


if __name__ == "__main__":
    warnings.simplefilter("ignore", FutureWarning)  # that SAMME.R will be removed
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
