"""The mode of the app in which a game is played."""
