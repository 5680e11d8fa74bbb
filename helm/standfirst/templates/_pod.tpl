{{/* What the pods of workers, replays and servers have in common. */}}

{{- define "standfirst.podAnnotations" -}}
# These files are read at start, so a change has to replace the pods.
checksum/patterns: {{ toJson .Values.patterns | sha256sum | quote }}
checksum/profiles: {{ toJson .Values.profiles | sha256sum | quote }}
{{- with .Values.podAnnotations }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{/* Takes the root context and the pod's map of settings. */}}
{{- define "standfirst.pod" -}}
{{- $settings := last . }}
{{- $root := first . }}
{{- $values := $root.Values -}}
automountServiceAccountToken: false
# A Service named standfirst would otherwise add STANDFIRST_* variables of its own.
enableServiceLinks: false
# The process drains on SIGTERM. If it cannot, it gives up within its own timeout and says why.
terminationGracePeriodSeconds: {{ required "settings.stuck_timeout_s is required" $settings.stuck_timeout_s | add 20 }}
{{- range $field, $value := dict
  "affinity" $values.affinity
  "imagePullSecrets" $values.image.pullSecrets
  "nodeSelector" $values.nodeSelector
  "priorityClassName" $values.priorityClassName
  "runtimeClassName" (and $values.gpu.enabled $values.gpu.runtimeClassName)
  "securityContext" $values.podSecurityContext
  "serviceAccountName" $values.serviceAccountName
  "tolerations" (concat $values.tolerations (ternary $values.gpu.tolerations list $values.gpu.enabled)) }}
{{- with $value }}
{{ dict $field . | toYaml }}
{{- end }}
{{- end }}
volumes:
  - name: tmp
    emptyDir: {}
  {{- with include "standfirst.credentials" $root | fromYamlArray }}
  - name: kafka
    projected:
      sources:
        {{- range . }}
        - secret:
            name: {{ quote .secret }}
            items: [{key: {{ quote .key }}, path: {{ .name }}}]
        {{- end }}
  {{- end }}
  {{- with $values.model.volume }}
  - name: model
    {{- toYaml . | nindent 4 }}
  {{- end }}
  {{- if or $values.patterns $values.profiles }}
  - name: standfirst-files
    configMap:
      name: {{ include "standfirst.name" $root }}
  {{- end }}
  {{- with $values.extraVolumes }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{/* Takes a map of settings. The start may take a minute longer than the model has for loading. */}}
{{- define "standfirst.portAndProbes" -}}
ports:
  - name: http
    containerPort: {{ .http_port }}
startupProbe:
  httpGet: {path: /readyz, port: http}
  periodSeconds: 3
  timeoutSeconds: 3
  failureThreshold: {{ div (add (.load_timeout_s | default 600) 60) 3 }}
livenessProbe:
  httpGet: {path: /healthz, port: http}
  timeoutSeconds: 5
{{- end }}

{{/* Takes the root context and a map of settings. `env` comes last, so that the caller can add to it. */}}
{{- define "standfirst.container" -}}
{{- $root := first . }}
{{- $values := $root.Values }}
{{- $resources := deepCopy ($values.resources | default dict) }}
{{- if $values.gpu.enabled }}
{{- $resources = merge $resources (dict "limits" (dict $values.gpu.resource 1)) }}
{{- end -}}
image: "{{ required "image.repository is required: build the image and push it" $values.image.repository }}:{{ $values.image.tag | default $root.Chart.AppVersion }}"
imagePullPolicy: {{ $values.image.pullPolicy }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  {{- toYaml $values.securityContext | nindent 2 }}
resources:
  {{- toYaml $resources | nindent 2 }}
volumeMounts:
  - {name: tmp, mountPath: /tmp}
  {{- if include "standfirst.credentials" $root }}
  - {name: kafka, mountPath: /etc/standfirst/kafka, readOnly: true}
  {{- end }}
  {{- if $values.model.volume }}
  - {name: model, mountPath: /models, readOnly: true}
  {{- end }}
  {{- if or $values.patterns $values.profiles }}
  - {name: standfirst-files, mountPath: /etc/standfirst/files, readOnly: true}
  {{- end }}
  {{- with $values.extraVolumeMounts }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
env:
  {{- include "standfirst.env" (include "standfirst.derivedSettings" $root | fromYaml) | trim | nindent 2 }}
  {{- include "standfirst.env" (last .) | trim | nindent 2 }}
  {{- with $values.extraEnv }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}
