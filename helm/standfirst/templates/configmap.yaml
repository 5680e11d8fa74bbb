{{- if .Values.patterns }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "standfirst.name" . }}
  labels:
    {{- include "standfirst.labels" . | nindent 4 }}
data:
  patterns.txt: {{ join "\n" .Values.patterns | toJson }}
{{- end }}
