# A cluster that takes tokens from an OIDC provider.
#   kubectl create secret generic kafka-client --from-file=id --from-file=secret
kafka:
  brokers: kafka.example:9093
  tls:
    enabled: true
  sasl:
    mechanism: OAUTHBEARER
    tokenUrl: https://login.example/oauth2/token
    scope: kafka
    username: {secret: kafka-client, key: id}
    password: {secret: kafka-client, key: secret}
