"""A crowd of enemies stepped together."""
