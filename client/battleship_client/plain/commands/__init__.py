"""What a line can ask for. Each topic has a module, which adds its words to the registry."""
