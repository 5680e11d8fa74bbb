# Apache Kafka, a worker and the sample articles on one machine; `captions` prints what comes out.
#   docker compose --file deploy/compose.yaml up --build
name: standfirst

x-kafka: &kafka
  image: apache/kafka:4.4.0

x-standfirst: &standfirst
  build:
    context: ..
    target: cpu
    args: [TORCH_INDEX]
  environment:
    STANDFIRST_BROKERS: kafka:19092
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-after-topics: &after-topics
  depends_on:
    topics: {condition: service_completed_successfully}

services:
  kafka:
    <<: *kafka
    ports: ["127.0.0.1:9092:9092"]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INSIDE://:19092,HOST://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    attach: false
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:19092", --list]
      start_period: 60s
      timeout: 20s

  topics:
    <<: *kafka
    entrypoint: [bash, /topics.sh, --bootstrap-server, "kafka:19092"]
    environment: {KAFKA_TOPICS: /opt/kafka/bin/kafka-topics.sh, PARTITIONS: 6, REPLICAS: 1}
    volumes: ["./topics.sh:/topics.sh:ro"]
    depends_on:
      kafka: {condition: service_healthy}

  worker:
    <<: [*standfirst, *after-topics]
    command: [worker]
    ports: ["127.0.0.1:6066:6066"]
    restart: on-failure
    stop_grace_period: 200s
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:6066/readyz')"]
      start_period: 60s

  samples:
    <<: [*standfirst, *after-topics]
    command: [publish, /samples.jsonl]
    volumes: ["../stream/samples.jsonl:/samples.jsonl:ro"]

  captions:
    <<: [*kafka, *after-topics]
    entrypoint: [/opt/kafka/bin/kafka-console-consumer.sh]
    command:
      [--bootstrap-server, "kafka:19092", --topic, article-captions, --from-beginning, --isolation-level, read_committed]
