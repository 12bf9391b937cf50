"""Going from cell to cell, in real time or by turns."""
