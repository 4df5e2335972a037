"""The adapter in version 1.0's README, which must keep working."""

import json
import sys

from sklearn.ensemble import AdaBoostClassifier

for line in sys.stdin:
    case = json.loads(line)
    X, answer = case["X"], {"rounds": []}
    try:
        model = AdaBoostClassifier(n_estimators=case["n_rounds"]).fit(X, case["y"])
        for tree, alpha in zip(model.estimators_, model.estimator_weights_):
            answer["rounds"].append({"predictions": tree.predict(X).tolist(), "alpha": alpha})
        answer["predictions"] = model.predict(X).tolist()
    except ValueError as error:  # how it says that round 1 has no edge
        assert "worse than random" in str(error)
    print(json.dumps(answer), flush=True)
