"""Builds whole source packages with their own build systems, then tests and measures them."""
