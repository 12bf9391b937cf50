"""Steering, bodies and routes."""
