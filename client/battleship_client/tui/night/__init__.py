"""The pages around the games: the lobby, tournaments, standings and host controls."""
