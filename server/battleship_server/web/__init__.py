"""What the server offers over HTTP: the socket's route, a read-only API, and pages."""
