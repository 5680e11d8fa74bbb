{{- if .Values.worker.enabled }}
apiVersion: apps/v1
kind: {{ include "standfirst.workerKind" . }}
metadata:
  name: {{ include "standfirst.name" . }}
  labels:
    {{- include "standfirst.labels" . | nindent 4 }}
spec:
  {{- if not .Values.autoscaling.enabled }}
  replicas: {{ .Values.worker.replicas }}
  {{- end }}
  {{- if .Values.worker.staticMembership }}
  serviceName: {{ include "standfirst.name" . }}
  podManagementPolicy: Parallel
  {{- else }}
  strategy:
    rollingUpdate:
      {{- if .Values.gpu.enabled }}
      # A new pod may have to wait for the GPU of an old one.
      maxSurge: 0
      maxUnavailable: 1
      {{- else }}
      maxSurge: 25%
      maxUnavailable: 0
      {{- end }}
  {{- end }}
  selector:
    matchLabels:
      {{- include "standfirst.workerSelector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "standfirst.workerSelector" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      annotations:
        {{- include "standfirst.podAnnotations" . | nindent 8 }}
    spec:
      {{- include "standfirst.pod" (list . .Values.settings) | nindent 6 }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "standfirst.workerSelector" . | nindent 14 }}
      containers:
        - name: worker
          args: [worker]
          {{- include "standfirst.portAndProbes" .Values.settings | nindent 10 }}
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 5
          {{- include "standfirst.container" (list . .Values.settings) | nindent 10 }}
            {{- if .Values.worker.staticMembership }}
            - name: STANDFIRST_INSTANCE_ID
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            {{- end }}
{{- end }}
