# Every option of the chart at once, with values that YAML, Go or Kubernetes would like to rewrite.
image:
  tag: "1.10"
  pullSecrets: [{name: registry}]
kafka:
  brokers: one.example:9093,two.example:9093
  group: "no"
  topics:
    {articles: "2026", captions: news.captions, highlights: news.highlights, deadLetters: news.dead, overrides: news.desk}
  tls:
    enabled: true
    ca: {secret: authority, key: ca.crt}
    cert: {secret: client, key: tls.crt}
    key: {secret: client, key: tls.key}
    keyPassword: {secret: client, key: "1234"}
  sasl:
    mechanism: SCRAM-SHA-256
    username: {secret: login, key: user}
    password: {secret: login, key: password}
  schemaRegistry:
    url: https://registry.example:8081
    login: {secret: registry, key: login}
    ca: {secret: registry, key: ca.crt}
settings:
  method: textrank
  create_topics: true
  max_message_bytes: 20000000
  batch_wait_ms: 2.5
  stuck_timeout_s: 600
  http_port: 8080
  captions: {push: 90, card: 160}
  review_below: 0.8
  fields: {id: $id, body: content.html}
patterns: ['^Read more: "\w+"$', " # {{ not a template }}", "Lees ook: café"]
profiles: |
  [publishers."café.example"]
  caption_chars = 160
  patterns = ['^\{{ not a template }}']
serve:
  enabled: true
  settings: {alternatives: 2, method: lead, max_request_bytes: 5000000}
  resources: {limits: {memory: 1Gi}}
model:
  volume: {persistentVolumeClaim: {claimName: models}}
  path: news-2
gpu: {enabled: true, resource: nvidia.com/mig-1g.10gb, runtimeClassName: nvidia}
autoscaling: {enabled: true, minReplicas: 0, lagThreshold: 1000000}
podDisruptionBudget: {maxUnavailable: 25%}
serviceMonitor: {enabled: true, labels: {release: monitoring}}
replay:
  enabled: true
  shards: 3
  settings:
    method: lead
    create_topics: false
    since: 2026-03-01
    until: 2026-03-02T12:00:00Z
    offsets: ["0:100-199", "1:5000-"]
    ids: [12345678, "$(HOME)", "a$$b", "it's: \"so\""]
    rate: 0.5
    publishers: [courier, café.example]
    only_changed: true
serviceAccountName: captions
priorityClassName: newsroom
podAnnotations: {team.example/owner: desk}
podLabels: {team: desk, app.kubernetes.io/component: other}
nodeSelector: {pool: gpu}
tolerations: [{key: spot, operator: Exists}]
affinity:
  nodeAffinity:
    preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 1, preference: {matchExpressions: [{key: fast, operator: Exists}]}}
extraEnv: [{name: TZ, value: UTC}]
extraVolumes: [{name: cache, emptyDir: {}}]
extraVolumeMounts: [{name: cache, mountPath: /cache}]
