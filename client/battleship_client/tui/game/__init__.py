"""The pages of one game, from placing to the review."""
