{{- /* Values that contradict each other, refused here in plainer words than a schema's. */}}
{{- $tls := .Values.kafka.tls }}
{{- $sasl := .Values.kafka.sasl }}
{{- if and (or $tls.ca $tls.cert $tls.key $tls.keyPassword) (not $tls.enabled) }}
{{- fail "kafka.tls names credentials, but kafka.tls.enabled is false" }}
{{- end }}
{{- if and (or $tls.cert $tls.key $tls.keyPassword) (not (and $tls.cert $tls.key)) }}
{{- fail "mutual TLS needs both kafka.tls.cert and kafka.tls.key" }}
{{- end }}
{{- if or $sasl.awsRegion (eq $sasl.mechanism "AWS_MSK_IAM") }}
{{- if or $sasl.username $sasl.password (not (and $sasl.awsRegion (eq $sasl.mechanism "AWS_MSK_IAM") $tls.enabled)) }}
{{- fail "AWS_MSK_IAM needs kafka.sasl.mechanism, kafka.sasl.awsRegion and kafka.tls.enabled, and no login" }}
{{- end }}
{{- else if and (or $sasl.mechanism $sasl.username $sasl.password) (not (and $sasl.mechanism $sasl.username $sasl.password)) }}
{{- fail "SASL needs kafka.sasl.mechanism, kafka.sasl.username and kafka.sasl.password" }}
{{- end }}
{{- $oidc := eq $sasl.mechanism "OAUTHBEARER" }}
{{- if and (or $oidc $sasl.tokenUrl $sasl.scope $sasl.extensions) (not (and $oidc $sasl.tokenUrl)) }}
{{- fail "OIDC needs kafka.sasl.tokenUrl and the kafka.sasl.mechanism OAUTHBEARER" }}
{{- end }}
{{- if ne (values .Values.kafka.topics | uniq | len) (len .Values.kafka.topics) }}
{{- fail "the kafka.topics must all differ" }}
{{- end }}
{{- $registry := .Values.kafka.schemaRegistry | default dict }}
{{- if and (or $registry.login $registry.ca) (not $registry.url) }}
{{- fail "kafka.schemaRegistry names credentials, but no url" }}
{{- end }}
{{- if and .Values.model.path (not .Values.model.volume) }}
{{- fail "model.path needs model.volume" }}
{{- end }}
{{- if gt (int .Values.autoscaling.minReplicas) (int .Values.autoscaling.maxReplicas) }}
{{- fail "autoscaling.minReplicas is above autoscaling.maxReplicas" }}
{{- end }}
{{- range $name, $value := pick (.Values.replay.settings | default dict) "ids" "ids_file" "publishers" "offsets" "partitions" }}
{{- if eq (include "standfirst.text" $value) "" }}
{{- fail (printf "replay.settings.%s is empty: leave it out to replay everything" $name) }}
{{- end }}
{{- end }}
