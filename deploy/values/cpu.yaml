# Workers on CPUs, scaled by KEDA and scraped by the Prometheus Operator.
autoscaling:
  enabled: true
  minReplicas: 2
  maxReplicas: 12

serviceMonitor:
  enabled: true
  # Whatever your Prometheus selects ServiceMonitors by.
  labels:
    release: kube-prometheus-stack
