"""Reads Avro and JSON Schema records that are framed for a Confluent Schema Registry.

Only `opening.py` can be imported without the extra `registry`.
"""
