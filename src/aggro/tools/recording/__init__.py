"""The parts of a ``Recorder``: what it notes of a game, and where it keeps that."""
