{{- if .Values.worker.enabled }}
apiVersion: v1
kind: Service
metadata:
  name: {{ include "standfirst.name" . }}
  labels:
    {{- include "standfirst.labels" . | nindent 4 }}
spec:
  # Only for finding each worker's metrics, also while it starts or drains.
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    {{- include "standfirst.workerSelector" . | nindent 4 }}
  ports:
    - name: http
      port: {{ .Values.settings.http_port }}
      targetPort: http
{{- end }}
