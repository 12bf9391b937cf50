"""Jump graphs, and following them."""
