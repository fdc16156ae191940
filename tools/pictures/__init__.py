"""Renders pictures of Sudokus with known contents, and trains the network that reads their cells."""
