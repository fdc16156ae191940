"""Tests the techniques themselves."""
