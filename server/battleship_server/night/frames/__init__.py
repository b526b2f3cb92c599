"""What one viewer is told: names for ids, sentences, and what they may do. Nothing here sends."""
