"""Making puzzles and examples."""
