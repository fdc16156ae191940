"""Choosing steps, and having them checked."""
