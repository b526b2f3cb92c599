"""What opens above a page."""
