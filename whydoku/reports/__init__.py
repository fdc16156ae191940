"""Each result as document blocks, which the terminal, Markdown and HTML then render."""
