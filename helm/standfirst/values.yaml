image:
  # Required: where you pushed the image that the Dockerfile builds.
  repository: ""
  # Default: the chart's appVersion. May end in @sha256:...
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

kafka:
  # Required for workers and replay.
  # host:port, with commas between several. KEDA connects from its own namespace, so give full names.
  brokers: ""
  group: standfirst
  topics:
    articles: articles
    captions: article-captions
    highlights: article-highlights
    deadLetters: article-dead-letters
    # Editors' decisions, such as article-overrides. Empty: there are none.
    overrides: ""
  # Each credential names a key of a Secret that exists: {secret: NAME, key: KEY}. It is mounted as a file.
  tls:
    enabled: false
    # Default: the image's public authorities.
    ca: {}
    # For mutual TLS.
    cert: {}
    key: {}
    keyPassword: {}
  sasl:
    # PLAIN, SCRAM-SHA-256, SCRAM-SHA-512, OAUTHBEARER or AWS_MSK_IAM. Empty: no SASL.
    mechanism: ""
    # With OAUTHBEARER, the OIDC client's id and secret.
    username: {}
    password: {}
    # For OAUTHBEARER: the provider's token endpoint, the scopes to ask for, and name=value pairs for the broker.
    tokenUrl: ""
    scope: ""
    extensions: ""
    # For AWS_MSK_IAM, which needs an image with the extra `msk`, and a `serviceAccountName` that has a role.
    awsRegion: ""
  # A Secret's key with further librdkafka settings, one a line. Those that are no secret: `settings.kafka_options`.
  options: {}
  # For articles in Avro or JSON Schema. Needs an image with the extra `registry`.
  schemaRegistry:
    url: ""
    # A Secret's key that holds user:password.
    login: {}
    # Default: the public authorities.
    ca: {}

# Any other setting, for all pods, by its name in lower case: `method: textrank`, `batch_size: 128`.
settings:
  stuck_timeout_s: 180
  http_host: 0.0.0.0
  http_port: 6066

# Regular expressions for sentences to leave out.
patterns: []

# The text of a profiles file: `--set-file profiles=profiles.toml`. In it, give patterns as lists, and a model as
# /models/FOLDER.
profiles: ""

model:
  # A volume with a model folder, such as {persistentVolumeClaim: {claimName: models}}. Empty: the bundled model.
  volume: {}
  # The folder within the volume.
  path: ""

gpu:
  # Needs the image's `cuda` target.
  enabled: false
  resource: nvidia.com/gpu
  runtimeClassName: ""
  tolerations:
    - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}

worker:
  enabled: true
  # Unused with autoscaling. Workers beyond the article topic's partitions stay idle.
  replicas: 2
  # Runs the workers as a StatefulSet, each under its pod's name. A restart then causes no rebalance, but the partitions
  # of a worker that stays away wait for `settings.session_timeout_s`.
  staticMembership: false

# Needs KEDA.
autoscaling:
  enabled: false
  minReplicas: 1
  maxReplicas: 6
  # One worker for each this many waiting articles.
  lagThreshold: 5000
  # Every change of size rebalances the group, so shrink only after this long.
  scaleDownAfterSeconds: 300

podDisruptionBudget:
  enabled: true
  maxUnavailable: 1

# Needs the Prometheus Operator.
serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}

replay:
  enabled: false
  # Pods that share the partitions.
  shards: 1
  # Replay's own settings (since, until, ids, rate), and any of `settings` that are to differ.
  settings: {}

# `standfirst serve`: POST /v1/summarize and the editors' page, behind a Service. It has no login.
serve:
  enabled: false
  replicas: 1
  # Its own setting (max_request_bytes), and any of `settings` that shape a result and are to differ.
  settings: {}
  # Default: `resources`.
  resources: {}

# For one process. Add a core for each of `settings.processes` above 1; docs/performance.md has the sizes.
resources:
  requests: {cpu: "1", memory: 1Gi}
  limits: {memory: 2Gi}

podSecurityContext:
  runAsNonRoot: true
  seccompProfile: {type: RuntimeDefault}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}

serviceAccountName: ""
priorityClassName: ""
podAnnotations: {}
podLabels: {}
nodeSelector: {}
tolerations: []
affinity: {}
extraEnv: []
extraVolumes: []
extraVolumeMounts: []
