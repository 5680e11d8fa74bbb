# A cluster with its own authority, which knows its clients by their certificates.
kafka:
  brokers: kafka-bootstrap.kafka.svc:9093
  tls:
    enabled: true
    ca: {secret: kafka-ca, key: ca.crt}
    cert: {secret: kafka-client, key: tls.crt}
    key: {secret: kafka-client, key: tls.key}
