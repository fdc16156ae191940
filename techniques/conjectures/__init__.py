"""Conjectures: finders that bring no proof. One is derived for each finding, from what the finding names."""
