"""Union-find over whole arrays of links."""

import numpy as np

from event_detection.arrays import Ints


def components(count: int, left: Ints, right: Ints) -> Ints:
    """For each of `count` nodes, the smallest node that the links `left[i]`-`right[i]` connect it to."""
    parent = np.arange(count)
    while len(left):
        # Union: each root adopts the smallest root that it is linked to, so no cycle can form.
        np.minimum.at(parent, np.maximum(left, right), np.minimum(left, right))
        # Find: compress paths until every node points at its root.
        while not np.array_equal(grandparent := parent[parent], parent):
            parent = grandparent
        left, right = parent[left], parent[right]
        apart = left != right
        left, right = left[apart], right[apart]
    return parent
