"""The rules of inference, a module each. docs/proofs.md has them all on one page."""
