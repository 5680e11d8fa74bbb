"""From an article's body to sentences that know their place in it."""
