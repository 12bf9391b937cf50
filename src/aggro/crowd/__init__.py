"""What enemies on one level share."""
