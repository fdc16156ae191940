"""The patterns with which experts open the hardest puzzles. A solve path tries them just before nested nets."""

from whydoku.techniques.exotic import exocet, fireworks, guardians, locked, tridagon
from whydoku.techniques.registry import implement

implement("fireworks", find=fireworks.fireworks, shape=fireworks.is_fireworks)
implement("sk-loop", find=locked.sk_loops, shape=locked.is_sk_loop)
implement("tridagon", find=tridagon.tridagons, shape=tridagon.is_tridagon)
implement("msls", find=locked.multi_sector_sets, shape=locked.is_msls)
implement("junior-exocet", find=exocet.exocets, shape=exocet.is_exocet)
implement("tridagon-forcing-chain", find=guardians.guardian_chains, shape=guardians.is_guardian_chain)
