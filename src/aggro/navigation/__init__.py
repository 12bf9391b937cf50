"""How a body finds its way, behind ``Navigator``."""
