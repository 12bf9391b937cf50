"""Enemy types, enemies, states, conditions and scripts."""
