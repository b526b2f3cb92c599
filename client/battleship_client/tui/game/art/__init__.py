"""How one cell of a board is drawn, at each size, with and without a painted background."""
