"""The yes-or-no facts about an enemy, as bits, so that one test rules out most transitions."""

ALWAYS = 1 << 0
SEES = 1 << 1
REMEMBERS = 1 << 2
ALERTED = 1 << 3
LEASHED = 1 << 4
HAS_ROUTE = 1 << 5
ATTACKING = 1 << 6
TRIGGERED = 1 << 7  # Some trigger is set.
SUSPICIOUS = 1 << 10
INFORMED = 1 << 11  # Its squad has just told it of a target.
FAINT = 1 << 12  # Its clue is only a glimpse or a noise, which is no reason to run.
STEERED = 1 << 13  # A behavior that runs beside the present one is moving the body.
DOUBTS = 1 << 15  # It has been hurt, or has found no way, so another target may be better.
PROVOKED = 1 << 16  # It has turned to a new target, and ignores the rest until it sees that one.
TAUNTED = 1 << 17  # The game has set its target, and it ignores the rest until it forgets that one.
TURNED = 1 << 18  # The game has put it on a team other than its kind's.
# These belong to the running state, and not to the enemy.
FINISHED = 1 << 8
FAULTED = 1 << 9
GAP = 1 << 14  # The gap has passed one of the limits that the state's conditions set on it.


# The parameter that lists whom an enemy is touching. No condition can name it.
TOUCHING = "(touching)"
