"""Talks to the cluster with confluent-kafka."""
