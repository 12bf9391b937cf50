"""The ``aggro`` command."""
