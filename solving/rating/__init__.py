"""Grading: the hardest technique on our own path, and an estimate on Sudoku Explainer's scale."""
