"""Forcing chains and nets: the last resort, which follows suppositions instead of seeing a pattern."""

from functools import partial

from whydoku.techniques.forcing import chains, nets, shapes
from whydoku.techniques.registry import implement

implement("nishio", find=nets.nishios, shape=shapes.is_nishio)
implement("contradiction-net", find=nets.contradiction_nets, shape=shapes.is_contradiction_net)
implement("nested-net", find=nets.nested_nets, shape=shapes.is_nested_net)
for _id, _on_cells in (("cell-forcing-chain", True), ("house-forcing-chain", False)):
    implement(
        _id, find=partial(chains.forcing_chains, _id, _on_cells), shape=partial(shapes.is_forcing_chain, _on_cells)
    )
for _id, _on_cells in (("cell-forcing-net", True), ("house-forcing-net", False)):
    implement(_id, find=partial(nets.forcing_nets, _id, _on_cells), shape=partial(shapes.is_forcing_net, _on_cells))
