"""The worker: a Faust agent that captions every new article."""
