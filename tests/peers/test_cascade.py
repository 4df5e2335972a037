"""A Viola–Jones cascade on real faces.

The data is scikit-image's `lfw_subset`: 100 faces and 100 other patches of 25 × 25 pixels, from
Labeled Faces in the Wild (Huang, Ramesh, Berg and Learned-Miller, 2007).
"""

from itertools import product

import numpy as np
from skimage.data import lfw_subset

from adaboost_ref import Stump, trace

SIDE = 25
# The signs of a Haar-like feature's boxes: two edges, two bars and a checker.
PATTERNS = [[[1, -1]], [[1], [-1]], [[1, -2, 1]], [[1], [-2], [1]], [[1, -1], [-1, 1]]]


def masks():
    for pattern, height, width in product(PATTERNS, (3, 6), (3, 6)):
        boxes = np.kron(pattern, np.ones((height, width)))
        h, w = boxes.shape
        for top, left in product(range(0, SIDE - h + 1, 2), range(0, SIDE - w + 1, 2)):
            yield np.pad(boxes, [(top, SIDE - h - top), (left, SIDE - w - left)]).ravel()


MASKS = np.array(list(masks()))


def features(patches):
    """Of each patch, after scaling it to unit variance as the paper does."""
    pixels = np.reshape(patches, (len(patches), -1))
    return pixels / (pixels.std(axis=1, keepdims=True) + 1e-3) @ MASKS.T


def score(stage, row):
    return sum(alpha * stump(row) for stump, alpha in stage)


def train_cascade(faces, others, sizes):
    """Each stage learns from the others that got past the earlier ones, and keeps every face."""
    cascade = []
    for size in sizes:
        batch = others[:: max(1, len(others) // 150)]
        y = [1] * len(faces) + [-1] * len(batch)
        rounds = trace([*faces, *batch], y, size, variant="viola-jones")["rounds"]
        stage = [(Stump(**each["stump"]), min(float(each["alpha"]), 100)) for each in rounds]
        threshold = min(0, *(score(stage, face) for face in faces))
        cascade.append((stage, threshold))
        if not (others := [row for row in others if score(stage, row) >= threshold]):
            break
    return cascade


def run_cascade(cascade, row):
    """Whether it is a face, and how many features that took."""
    tried = 0
    for stage, threshold in cascade:
        tried += len(stage)
        if score(stage, row) < threshold:
            return False, tried
    return True, tried


def test_a_cascade_finds_new_faces_and_rejects_the_rest_early():
    faces, others = np.split(lfw_subset(), 2)
    # Training also sees each face mirrored and, as a non-face, every patch turned round.
    seen = np.concatenate([faces[:70], others[:70]])
    turned = [np.rot90(patch, turns) for patch in seen for turns in (1, 2, 3)]
    positives, negatives = (
        features([*faces[:70], *faces[:70, :, ::-1]]),
        features([*others[:70], *turned]),
    )
    cascade = train_cascade(positives.tolist(), negatives.tolist(), [2, 5, 10, 20])
    total = sum(len(stage) for stage, _ in cascade)
    on_faces, on_others = (
        np.mean([run_cascade(cascade, row) for row in features(new)], axis=0)
        for new in (faces[70:], others[70:])
    )
    print(
        f"stages of {[len(stage) for stage, _ in cascade]} from {len(MASKS)} features:"
        f" {on_faces[0]:.1%} detected, {on_others[0]:.1%} false alarms;"
        f" {on_faces[1]:.1f} features tried on a face, {on_others[1]:.1f} on another patch"
    )
    assert len(cascade) >= 3
    assert on_faces[0] >= 0.85
    assert on_others[0] <= 0.1
    assert on_others[1] < total / 3
