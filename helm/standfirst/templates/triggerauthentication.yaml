{{- if and .Values.worker.enabled .Values.autoscaling.enabled (include "standfirst.credentials" .) }}
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: {{ include "standfirst.name" . }}
  labels:
    {{- include "standfirst.labels" . | nindent 4 }}
spec:
  secretTargetRef:
    {{- range include "standfirst.credentials" . | fromYamlArray }}
    - {parameter: {{ .name }}, name: {{ quote .secret }}, key: {{ quote .key }}}
    {{- end }}
{{- end }}
