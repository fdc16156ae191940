"""Almost locked sets: n cells of a house that hold n + 1 digits between them."""

from functools import partial

from whydoku.techniques.als import aligned, blossom, chain, locked_candidates, sue_de_coq, triplet
from whydoku.techniques.registry import implement

implement("sue-de-coq", find=sue_de_coq.sue_de_coqs, shape=sue_de_coq.is_sue_de_coq)
implement("als-xz", find=chain.pairs, shape=chain.is_xz)
implement("aligned-pair-exclusion", find=aligned.aligned_pairs, shape=aligned.is_aligned_pair)
implement("als-xy-wing", find=chain.wings, shape=chain.is_wing)
implement("death-blossom", find=blossom.blossoms, shape=blossom.is_blossom)
implement("als-chain", find=chain.chains, shape=chain.is_chain)
implement("aligned-triplet-exclusion", find=triplet.aligned_triplets, shape=triplet.is_aligned_triplet)
for _id, _size in (("almost-locked-pair", 2), ("almost-locked-triple", 3)):
    _find = partial(locked_candidates.almost_locked_candidates, _id, _size)
    implement(_id, find=_find, shape=partial(locked_candidates.is_almost_locked, _size))
