"""The rules of play: a game and a move give a new game or a refusal. No I/O, clock or chance."""
