{{- if or .Values.patterns .Values.profiles }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "standfirst.name" . }}
  labels:
    {{- include "standfirst.labels" . | nindent 4 }}
data:
  {{- with .Values.patterns }}
  patterns.txt: {{ join "\n" . | toJson }}
  {{- end }}
  {{- with .Values.profiles }}
  profiles.toml: {{ toJson . }}
  {{- end }}
{{- end }}
