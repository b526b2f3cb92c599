"""What real terminals and Textual make us do."""
