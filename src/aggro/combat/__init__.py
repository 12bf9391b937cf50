"""Health, swings, patterns and bullets."""
