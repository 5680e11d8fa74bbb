{{- if .Values.replay.enabled }}
{{- $shards := int .Values.replay.shards }}
{{- $settings := deepCopy .Values.settings }}
{{- range $name, $value := .Values.replay.settings }}
{{- $_ := set $settings $name $value }}
{{- end }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ include "standfirst.name" . }}-replay
  labels:
    {{- include "standfirst.labels" . | nindent 4 }}
spec:
  completionMode: Indexed
  completions: {{ $shards }}
  parallelism: {{ $shards }}
  # Two pods of one shard would both write its checkpoint.
  podReplacementPolicy: Failed
  # A pod that was evicted or killed is replaced, and resumes from its checkpoint.
  backoffLimitPerIndex: 3
  podFailurePolicy:
    rules:
      - action: Ignore
        onPodConditions: [{type: DisruptionTarget, status: "True"}]
      # SIGTERM, as when the pod is deleted.
      - action: Ignore
        onExitCodes: {containerName: replay, operator: In, values: [143]}
      # Status 1 is also a finished replay with a dead letter, which another try would do all over again.
      - action: FailIndex
        onExitCodes: {containerName: replay, operator: In, values: [1, 2]}
  template:
    metadata:
      labels:
        {{- merge (dict "app.kubernetes.io/component" "replay") (include "standfirst.identity" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      restartPolicy: Never
      {{- include "standfirst.pod" (list . $settings) | nindent 6 }}
      containers:
        - name: replay
          args: [replay]
          {{- include "standfirst.container" (list . (set $settings "shards" $shards)) | nindent 10 }}
            - name: STANDFIRST_SHARD
              valueFrom:
                fieldRef:
                  fieldPath: metadata.annotations['batch.kubernetes.io/job-completion-index']
{{- end }}
