apiVersion: v2
name: standfirst
description: Workers that turn article events on Kafka into caption and highlight events
type: application
version: 1.8.0
appVersion: "1.8.0"
# The replay Job counts failures for each shard, which is on by default from 1.29.
kubeVersion: ">=1.29.0-0"
