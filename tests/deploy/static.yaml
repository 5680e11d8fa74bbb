# The options that everything.yaml cannot have beside its own.
kafka:
  sasl: {extensions: "cluster=one,pool=two"}
  options: {secret: tuning, key: client.properties}
worker: {staticMembership: true}
settings:
  kafka_options: {linger.ms: 5, consumer.fetch.min.bytes: 2}
