"""The full-screen app and its modes. Only app.py imports Textual, which is slow to load."""
