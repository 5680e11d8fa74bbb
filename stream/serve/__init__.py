"""`standfirst serve`: captions over HTTP for a publishing system, and a preview page for editors."""
