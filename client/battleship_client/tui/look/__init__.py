"""Colours, pictures and styles."""
