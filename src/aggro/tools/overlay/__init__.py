"""The overlay that ``aggro.draw`` paints."""
