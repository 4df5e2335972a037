"""Custom weak learners, written against the public API alone."""

import random
from itertools import accumulate, product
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


# One stage of a Viola–Jones cascade

SIDE = 8


def patch(rng: random.Random, is_face):
    """Noise on a random ground. A face adds a dark band with a bright bridge across it."""
    ground, depth, eyes = rng.uniform(-1, 1), rng.uniform(0.8, 1.6) * is_face, rng.choice([1, 2])
    return [
        [
            ground + rng.gauss(0, 1) - depth * (eyes <= r < eyes + 2 and c not in (3, 4))
            for c in range(SIDE)
        ]
        for r in range(SIDE)
    ]


def integral_image(pixels):
    """[r][c] is the sum of the pixels above row r and left of column c."""
    rows = [[0.0] * (SIDE + 1)]
    for row in pixels:
        rows.append([above + left for above, left in zip(rows[-1], accumulate(row, initial=0))])
    return [value for row in rows for value in row]


def box(image, top, left, height, width):
    upper, lower = top * (SIDE + 1) + left, (top + height) * (SIDE + 1) + left
    return image[lower + width] - image[lower] - image[upper + width] + image[upper]


def haar(top, left, height, width, down):
    """One box minus its neighbour below or to the right."""
    top2, left2 = (top + height, left) if down else (top, left + width)
    return lambda im: box(im, top, left, height, width) - box(im, top2, left2, height, width)


HAAR = [
    haar(top, left, height, width, down)
    for top, left, height, width, down in product(range(4), (0, 3, 5), (2, 3), (2, 3, 8), (0, 1))
    if top + height * (1 + down) <= SIDE and left + width * (2 - down) <= SIDE
]


def haar_stump(images, y, weights):
    """The best threshold on one Haar-like feature. The hypothesis computes only that feature."""
    stump = best_stump([[feature(image) for feature in HAAR] for image in images], y, weights)
    feature, alone = HAAR[stump.feature], stump._replace(feature=0)
    return lambda image: alone([feature(image)])
