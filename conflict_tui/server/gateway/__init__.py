"""The server process's doors: ssh, browsers and `conflict admin`, and who may come in."""
