{{- if and .Values.worker.enabled .Values.autoscaling.enabled }}
{{- $kafka := .Values.kafka }}
{{- $scaling := .Values.autoscaling }}
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: {{ include "standfirst.name" . }}
  labels:
    {{- include "standfirst.labels" . | nindent 4 }}
spec:
  scaleTargetRef:
    kind: {{ include "standfirst.workerKind" . }}
    name: {{ include "standfirst.name" . }}
  minReplicaCount: {{ $scaling.minReplicas }}
  maxReplicaCount: {{ $scaling.maxReplicas }}
  {{- if not $scaling.minReplicas }}
  cooldownPeriod: {{ $scaling.scaleDownAfterSeconds }}
  {{- end }}
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleDown:
          stabilizationWindowSeconds: {{ $scaling.scaleDownAfterSeconds }}
  triggers:
    - type: kafka
      metadata:
        bootstrapServers: {{ quote $kafka.brokers }}
        consumerGroup: {{ quote $kafka.group }}
        topic: {{ quote $kafka.topics.articles }}
        lagThreshold: {{ int $scaling.lagThreshold | quote }}
        # As the worker does. With KEDA's default, a new group's backlog would not count as lag.
        offsetResetPolicy: earliest
        tls: {{ ternary "enable" "disable" $kafka.tls.enabled }}
        {{- with $kafka.sasl.mechanism }}
        sasl: {{ get (dict "PLAIN" "plaintext" "SCRAM-SHA-256" "scram_sha256" "SCRAM-SHA-512" "scram_sha512") . | default "oauthbearer" }}
        {{- end }}
        {{- with $kafka.sasl.awsRegion }}
        saslTokenProvider: aws_msk_iam
        awsRegion: {{ quote . }}
        {{- end }}
      {{- if include "standfirst.kedaLogin" . }}
      authenticationRef:
        name: {{ include "standfirst.name" . }}
      {{- end }}
{{- end }}
