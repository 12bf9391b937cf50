"""``Level``, with its markers and routes."""
