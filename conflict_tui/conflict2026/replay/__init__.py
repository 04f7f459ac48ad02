"""Looking back on a game of Conflict 2026: the replay and the review's page."""
