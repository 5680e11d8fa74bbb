{{/* How KEDA logs in to Kafka. Empty if it need not. */}}
{{- define "standfirst.kedaLogin" -}}
{{- $sasl := .Values.kafka.sasl }}
{{- $secrets := list }}
{{- range include "standfirst.credentials" . | fromYamlArray }}
{{- if has .name (list "ca" "cert" "key" "keyPassword" "username" "password") }}
{{- $secrets = append $secrets (dict "parameter" .name "name" .secret "key" .key) }}
{{- end }}
{{- end }}
{{- with $secrets }}
secretTargetRef: {{ toJson . }}
{{- end }}
{{- if $sasl.tokenUrl }}
env:
  - {parameter: oauthTokenEndpointUri, name: STANDFIRST_SASL_TOKEN_URL}
  {{- if $sasl.scope }}
  - {parameter: scopes, name: STANDFIRST_SASL_SCOPE}
  {{- end }}
  {{- if $sasl.extensions }}
  - {parameter: oauthExtensions, name: STANDFIRST_SASL_EXTENSIONS}
  {{- end }}
{{- end }}
{{- if $sasl.awsRegion }}
podIdentity: {provider: aws}
{{- end }}
{{- end }}
