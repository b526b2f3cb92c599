"""The browser pages: static files, which the server serves."""
