"""The network's edge: sockets, who may use them and how fast, and being found."""
