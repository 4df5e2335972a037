"""scikit-learn's AdaBoostClassifier, as a program for `conform`."""

import json
import sys

from sklearn.ensemble import AdaBoostClassifier


class Recording(AdaBoostClassifier):
    """Notes the weights that each round trains on, and changes nothing."""

    def _boost(self, iboost, X, y, sample_weight, random_state):
        self.weights_ = [*getattr(self, "weights_", []), sample_weight.tolist()]
        return super()._boost(iboost, X, y, sample_weight, random_state)


def stump(tree):
    """The tree in the trace's form, if it has one split or none."""
    nodes = tree.tree_
    labels = tree.classes_[nodes.value[:, 0].argmax(axis=1)].tolist()
    if nodes.node_count == 1:
        return {"feature": 0, "threshold": 0, "left": labels[0], "right": labels[0]}
    split = {"feature": int(nodes.feature[0]), "threshold": nodes.threshold[0]}
    return split | {
        "left": labels[nodes.children_left[0]],
        "right": labels[nodes.children_right[0]],
    }


def answer(case, learner=None):
    X, rate = case["X"], case.get("learning_rate", 1)
    model = Recording(learner, n_estimators=case["n_rounds"], learning_rate=rate, random_state=0)
    try:
        model.fit(X, case["y"], sample_weight=case.get("sample_weight"))
    except ValueError as error:
        if "worse than random" in str(error):  # its way to say that round 1 has no edge
            return {"rounds": []}
        raise
    # The arrays are padded after a stop; the list of trees is not.
    rounds = zip(
        model.estimators_, model.estimator_weights_, model.estimator_errors_, model.weights_
    )
    result = {
        "rounds": [
            {"predictions": tree.predict(X).tolist(), "alpha": alpha, "error": error, "weights": w}
            for tree, alpha, error, w in rounds
        ],
        "predictions": model.predict(X).tolist(),
        "scores": model.decision_function(X).tolist(),
        "probabilities": model.predict_proba(X).tolist(),
    }
    if learner is None:
        for played, tree in zip(result["rounds"], model.estimators_):
            played["stump"] = stump(tree)
    if "X_new" in case:
        result["new_predictions"] = model.predict(case["X_new"]).tolist()
    return result


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
