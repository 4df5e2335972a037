"""Custom weak learners, written against the public API alone."""

from operator import mul

from adaboost_ref import fit


def best_stump(X, y, weights):
    """The Gini stump of these rows, whose labels are −1 and +1; or None if none has an edge."""
    model = fit(X, y, 1, sample_weight=weights, learner="gini")
    return model.hypotheses[0] if model.hypotheses else None


def depth_two_tree(X, y, weights):
    """Try every first split, put a stump on each side, and keep the tree of least error."""

    def tree(feature, threshold):
        children = {}
        for side in False, True:
            masked = [w * ((row[feature] > threshold) == side) for row, w in zip(X, weights)]
            children[side] = best_stump(X, y, masked) or (lambda row: 1)
        return lambda row: children[row[feature] > threshold](row)

    trees = [tree(f, t) for f, column in enumerate(zip(*X)) for t in sorted(set(column))[:-1]]
    return min(trees, key=lambda h: sum(w for row, v, w in zip(X, y, weights) if h(row) != v))


def single_feature(X, y, weights):
    """The ±1 feature that agrees or disagrees most with the labels; α takes the sign."""
    signed = [weight * label for weight, label in zip(weights, y)]
    edges = [abs(sum(map(mul, signed, column))) for column in zip(*X)]
    best = edges.index(max(edges))
    return lambda row: row[best]
