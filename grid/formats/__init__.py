"""Reading and writing puzzles. The model itself knows no format."""
