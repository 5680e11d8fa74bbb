# The preview server beside the workers. With `worker: {enabled: false}` it runs alone, and needs no Kafka.
serve:
  enabled: true
  # Two, so that one can restart.
  replicas: 2
