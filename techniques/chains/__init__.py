"""Chains of alternating strong and weak links."""

from whydoku.techniques.chains import alternating, named_wings, remote_pair

__all__ = ["alternating", "named_wings", "remote_pair"]
