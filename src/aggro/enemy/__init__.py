"""``Enemy`` and ``EnemyType``: the parts put together, and the tick."""
