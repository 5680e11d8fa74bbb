{{- if (.Values.serve).enabled }}
{{- /* The server gets the workers' model and settings, but no GPU and nothing of Kafka. */}}
{{- $values := omit .Values "kafka" }}
{{- $_ := set $values "gpu" (dict "enabled" false "tolerations" list) }}
{{- $_ := set $values "resources" (.Values.serve.resources | default .Values.resources) }}
{{- $server := dict "Values" $values "Chart" .Chart "Release" .Release }}
{{- $settings := deepCopy .Values.settings }}
{{- range $name, $value := .Values.serve.settings }}
{{- $_ := set $settings $name $value }}
{{- end -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "standfirst.name" . }}-serve
  labels:
    {{- include "standfirst.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.serve.replicas }}
  selector:
    matchLabels:
      {{- include "standfirst.serveSelector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "standfirst.serveSelector" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      annotations:
        {{- include "standfirst.podAnnotations" . | nindent 8 }}
    spec:
      {{- include "standfirst.pod" (list $server $settings) | nindent 6 }}
      containers:
        - name: serve
          args: [serve]
          {{- include "standfirst.portAndProbes" $settings | nindent 10 }}
          lifecycle:
            # Requests still arrive until every node knows that the pod is leaving.
            preStop:
              exec: {command: [sleep, "5"]}
          {{- include "standfirst.container" (list $server $settings) | nindent 10 }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ include "standfirst.name" . }}-serve
  labels:
    {{- include "standfirst.labels" . | nindent 4 }}
spec:
  selector:
    {{- include "standfirst.serveSelector" . | nindent 4 }}
  ports:
    # The ServiceMonitor scrapes the ports named http, and this one has no metrics.
    - name: http-api
      port: 80
      targetPort: http
{{- end }}
