{{- if and .Values.worker.enabled .Values.podDisruptionBudget.enabled }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "standfirst.name" . }}
  labels:
    {{- include "standfirst.labels" . | nindent 4 }}
spec:
  maxUnavailable: {{ .Values.podDisruptionBudget.maxUnavailable }}
  # Workers that cannot reach Kafka must not hold up a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "standfirst.workerSelector" . | nindent 6 }}
{{- end }}
