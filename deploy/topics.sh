#!/usr/bin/env bash
# Creates the topics with Apache Kafka's own tool, and leaves those that exist as they are.
#
#   deploy/topics.sh --bootstrap-server HOST:PORT [--command-config client.properties]
#
# Variables: PARTITIONS, REPLICAS, KAFKA_TOPICS (the tool), and the worker's own for the topics' names.
set -euo pipefail
connection=("$@")
partitions=${PARTITIONS:-12}
replicas=${REPLICAS:-3}
day_ms=86400000

create() {
  local topic=$1 options=()
  shift
  for setting in "min.insync.replicas=$((replicas < 3 ? 1 : 2))" "$@"; do
    options+=(--config "$setting")
  done
  "${KAFKA_TOPICS:-kafka-topics.sh}" "${connection[@]}" --create --if-not-exists --topic "$topic" \
    --partitions "$partitions" --replication-factor "$replicas" "${options[@]}"
}

# Compaction keeps each article's latest record for ever, and refuses a record without a key. A reader that is
# away for longer than tombstones are kept would miss a deletion.
latest=(cleanup.policy=compact "delete.retention.ms=$((7 * day_ms))")
# The broker holds a record to the limit as it stores it. Stored compressed, 1 MiB could fill a worker's memory.
create "${STANDFIRST_ARTICLE_TOPIC:-articles}" "${latest[@]}" max.message.bytes=1048588 compression.type=uncompressed
# Outputs hold an article's metadata, and a dead letter the whole record and its reason, so they get more room.
room=max.message.bytes=2097152
create "${STANDFIRST_CAPTION_TOPIC:-article-captions}" "${latest[@]}" "$room"
create "${STANDFIRST_HIGHLIGHT_TOPIC:-article-highlights}" "${latest[@]}" "$room"
# Editors' decisions all stand on one partition. Each holds a copy of its article.
if [[ -n ${STANDFIRST_OVERRIDE_TOPIC:-} ]]; then
  partitions=1 create "$STANDFIRST_OVERRIDE_TOPIC" cleanup.policy=compact "$room"
fi
# Never compacted: a dead letter may have no key, and a compacted topic refuses those.
create "${STANDFIRST_DEAD_LETTER_TOPIC:-article-dead-letters}" cleanup.policy=delete "retention.ms=$((30 * day_ms))" "$room"
