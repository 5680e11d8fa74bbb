"""What is known about each language, and which one an article is in."""
