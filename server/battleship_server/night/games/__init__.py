"""Games: their matches, seating, clocks, the computer's seats, and reviews."""
