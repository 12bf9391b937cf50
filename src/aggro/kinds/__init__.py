"""Ready-made enemy types, built from the public parts."""
