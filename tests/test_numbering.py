import numpy as np
import pytest

from event_detection.arrays import positions_in
from event_detection.numbering import number, number_hashes


@pytest.mark.parametrize("numbering", [number, number_hashes])
@pytest.mark.parametrize("bits", [3, 20, 63])
@pytest.mark.parametrize("count", [0, 1, 5000])
def test_numbers_equal_numpy_s(numbering, bits, count):
    rng = np.random.default_rng(bits)
    values = rng.choice(rng.integers(0, (1 << bits) - 1, 3000), count)
    for ours, expected in zip(numbering(values), np.unique(values, return_inverse=True), strict=True):
        assert ours.tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("kind", "low", "high"), [(np.int32, -5, 90), (np.int64, -1, 1 << 62), (np.uint64, 0, 1 << 64)]
)
def test_a_key_s_first_position_is_found(kind, low, high):
    rng = np.random.default_rng(0)
    keys = rng.integers(low, high, 300, kind)
    listed = sorted(rng.choice(keys, 100).tolist())
    expected = [listed.index(key) if key in listed else -1 for key in keys.tolist()]
    assert positions_in(np.array(listed, kind), keys).tolist() == expected
