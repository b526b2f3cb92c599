"""Every event, as a sentence."""
