# A hosted cluster: SASL over TLS with a public certificate, and no right to create topics.
#   kubectl create secret generic kafka-login --from-file=username --from-file=password
kafka:
  brokers: broker-1.kafka.example:9096,broker-2.kafka.example:9096
  tls:
    enabled: true
  sasl:
    # PLAIN where the service hands out API keys.
    mechanism: SCRAM-SHA-512
    username: {secret: kafka-login, key: username}
    password: {secret: kafka-login, key: password}

settings:
  create_topics: false
