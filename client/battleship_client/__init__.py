"""The terminal clients: they draw views and send intents, and decide no outcome."""
