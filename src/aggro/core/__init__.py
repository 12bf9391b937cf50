"""What every other part speaks: intents, events, declared state and randomness."""
