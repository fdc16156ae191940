"""Reasoning towards one goal, and finding what is wrong with a position."""
