"""Choosing steps, one after another."""
