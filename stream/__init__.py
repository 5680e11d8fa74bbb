"""The Kafka service: article events in, caption and highlight events out."""
