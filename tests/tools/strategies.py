from hypothesis import strategies as st
from support import CRITERIA

criteria = st.sampled_from(CRITERIA)


@st.composite
def cases(draw, classes=(2, 2, 3, 4), weights=(0, 1, 1, 2, 3), rates=(1,), rounds=6):
    """Small tables of small integers, so that ties are everywhere. Every class has weight."""
    K = draw(st.sampled_from(classes))
    n, width = draw(st.integers(K + 1, 14)), draw(st.integers(1, 3))

    def column(values, length=n):
        return draw(st.lists(values, min_size=length, max_size=length))

    y = [*range(K), *column(st.integers(0, K - 1), n - K)]
    return {
        "X": column(st.lists(st.integers(0, 4), min_size=width, max_size=width)),
        "y": [2 * label - 1 for label in y],
        "n_rounds": draw(st.integers(1, rounds)),
        "sample_weight": [
            weight or int(i < K) for i, weight in enumerate(column(st.sampled_from(weights)))
        ],
        "learning_rate": draw(st.sampled_from(rates)),
    }
