"""What a server keeps on disk: its folder, the database in it, and copies of both."""
