"""Stats, health and weapons."""
