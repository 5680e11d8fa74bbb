{{/* Short enough for "-replay" and a shard's number to fit in a host name. */}}
{{- define "standfirst.name" -}}
{{- contains .Chart.Name .Release.Name | ternary .Release.Name (printf "%s-%s" .Release.Name .Chart.Name) | trunc 50 | trimSuffix "-" -}}
{{- end }}

{{- define "standfirst.workerKind" -}}
{{ if .Values.worker.staticMembership }}StatefulSet{{ else }}Deployment{{ end }}
{{- end }}

{{- define "standfirst.identity" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "standfirst.workerSelector" -}}
{{ include "standfirst.identity" . }}
app.kubernetes.io/component: worker
{{- end }}

{{- define "standfirst.serveSelector" -}}
{{ include "standfirst.identity" . }}
app.kubernetes.io/component: serve
{{- end }}

{{- define "standfirst.labels" -}}
{{ include "standfirst.identity" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}
