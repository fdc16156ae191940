"""The patterns with which experts open the hardest puzzles. A solve path tries them just before nested nets."""

from functools import partial

from whydoku.techniques.exotic import exocet, fireworks, guardians, locked, odd_loops, tridagon
from whydoku.techniques.registry import implement

implement("fireworks", find=fireworks.fireworks, shape=fireworks.is_fireworks)
implement("sk-loop", find=locked.sk_loops, shape=locked.is_sk_loop)
implement("tridagon", find=tridagon.tridagons, shape=tridagon.is_tridagon)
implement("msls", find=locked.multi_sector_sets, shape=locked.is_msls)
implement("junior-exocet", find=exocet.exocets, shape=exocet.is_exocet)
implement("tridagon-forcing-chain", find=guardians.guardian_chains, shape=guardians.is_guardian_chain)
implement("broken-wing", find=odd_loops.broken_wings, shape=partial(odd_loops.is_odd_loop, 1))
implement("bivalue-oddagon", find=odd_loops.oddagons, shape=partial(odd_loops.is_odd_loop, 2))
