"""What players share, held by the server process alone: matches, accounts and ratings."""
