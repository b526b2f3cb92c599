"""What each connection is sent: views, the lobby, chat and standings."""
