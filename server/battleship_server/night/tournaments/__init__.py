"""Tournaments: who is entered, and the director who moves them along."""
