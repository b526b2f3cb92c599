"""Computer players and the review: reasoning from the public record and nothing else."""
