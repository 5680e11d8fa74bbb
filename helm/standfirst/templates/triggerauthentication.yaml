{{- if and .Values.worker.enabled .Values.autoscaling.enabled (include "standfirst.kedaLogin" .) }}
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: {{ include "standfirst.name" . }}
  labels:
    {{- include "standfirst.labels" . | nindent 4 }}
spec:
  {{- include "standfirst.kedaLogin" . | nindent 2 }}
{{- end }}
