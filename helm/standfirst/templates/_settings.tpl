{{/* The credentials that are given, each with its setting and a name: KEDA's own, where KEDA uses it. */}}
{{- define "standfirst.credentials" -}}
{{- with .Values.kafka }}
{{- $tls := .tls }}
{{- $sasl := .sasl }}
{{- range list
  (list $tls.ca "tls_ca_file" "ca")
  (list $tls.cert "tls_cert_file" "cert")
  (list $tls.key "tls_key_file" "key")
  (list $tls.keyPassword "tls_key_password_file" "keyPassword")
  (list $sasl.username "sasl_username_file" "username")
  (list $sasl.password "sasl_password_file" "password")
  (list .options "kafka_options_file" "options")
  (list (.schemaRegistry).login "schema_registry_login_file" "registryLogin")
  (list (.schemaRegistry).ca "schema_registry_ca_file" "registryCa") }}
{{- if first . }}
- {{ dict "secret" (first .).secret "key" (first .).key "setting" (index . 1) "name" (index . 2) | toJson }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}

{{/* The settings that follow from the chart's own values. */}}
{{- define "standfirst.derivedSettings" -}}
{{- with .Values.kafka }}
brokers: {{ required "kafka.brokers is required" .brokers | quote }}
group: {{ quote .group }}
article_topic: {{ quote .topics.articles }}
caption_topic: {{ quote .topics.captions }}
highlight_topic: {{ quote .topics.highlights }}
dead_letter_topic: {{ quote .topics.deadLetters }}
security_protocol: {{ if .sasl.mechanism }}SASL_{{ end }}{{ ternary "SSL" "PLAINTEXT" .tls.enabled }}
{{- with .sasl.mechanism }}
sasl_mechanism: {{ . }}
{{- end }}
{{- range $setting, $value := dict
  "override_topic" .topics.overrides
  "schema_registry_url" (.schemaRegistry).url
  "sasl_token_url" .sasl.tokenUrl
  "sasl_scope" .sasl.scope
  "sasl_extensions" .sasl.extensions
  "sasl_aws_region" .sasl.awsRegion }}
{{- with $value }}
{{ $setting }}: {{ quote . }}
{{- end }}
{{- end }}
{{- end }}
{{- range include "standfirst.credentials" . | fromYamlArray }}
{{ .setting }}: /etc/standfirst/kafka/{{ .name }}
{{- end }}
device: {{ ternary "cuda" "cpu" .Values.gpu.enabled }}
{{- if .Values.model.volume }}
model: {{ printf "/models/%s" .Values.model.path | quote }}
{{- end }}
{{- if .Values.patterns }}
patterns: /etc/standfirst/files/patterns.txt
{{- end }}
{{- if .Values.profiles }}
profiles: /etc/standfirst/files/profiles.toml
{{- end }}
{{- end }}

{{/* A map of settings as variables. */}}
{{- define "standfirst.env" -}}
{{- range $name, $value := . }}
{{- if not (kindIs "invalid" $value) }}
- name: STANDFIRST_{{ upper $name }}
  {{- /* Kubernetes would expand $(NAME), and reads $$ as $. */}}
  value: {{ include "standfirst.text" $value | replace "$" "$$" | toJson }}
{{- end }}
{{- end }}
{{- end }}

{{/* A value as the settings are written: a,b for a list, a=b,c=d for a map, and 2000000 instead of Go's 2e+06. */}}
{{- define "standfirst.text" -}}
{{- if kindIs "string" . }}{{ . }}
{{- else if kindIs "slice" . }}
  {{- range $index, $item := . }}{{ if $index }},{{ end }}{{ include "standfirst.text" $item }}{{ end }}
{{- else if kindIs "map" . }}
  {{- range $index, $key := keys . | sortAlpha }}{{ if $index }},{{ end }}{{ $key }}={{ include "standfirst.text" (get $ $key) }}{{ end }}
{{- else }}{{ toJson . }}
{{- end }}
{{- end }}
