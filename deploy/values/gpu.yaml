# One GPU for each worker, fed by four processes that prepare text.
image:
  tag: 1.8.0-cuda

gpu:
  enabled: true
  # Leave it out where NVIDIA's runtime is the nodes' default.
  runtimeClassName: nvidia

worker:
  replicas: 1

settings:
  processes: 4
  batch_size: 256

resources:
  requests: {cpu: "5", memory: 4Gi}
  limits: {memory: 8Gi}
