"""The built-in behaviors."""
