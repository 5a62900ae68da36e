"""The routes and the socket, and what goes in and out of them."""
