# Amazon MSK with IAM. Build the image with `--build-arg EXTRAS=msk`.
kafka:
  brokers: broker-1.kafka.example:9098,broker-2.kafka.example:9098
  tls:
    enabled: true
  sasl:
    mechanism: AWS_MSK_IAM
    awsRegion: eu-west-1

# Its role needs the rights that docs/settings.md lists. KEDA signs in with its operator's own role.
serviceAccountName: standfirst
