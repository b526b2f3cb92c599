"""What both sides may know: cells, fleets, rule sets and messages."""

PROTOCOL = 1
DEFAULT_PORT = 9000
SERVICE_TYPE = "_battleship._tcp.local."
# Sent with the WebSocket handshake, so that a client can pick a token before it says hello.
IDENTITY_HEADER = "Battleship-Identity"
