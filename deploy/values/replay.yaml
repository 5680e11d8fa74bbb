# A backfill, as a release of its own beside the workers'. On the workers' release, this file would remove them.
worker:
  enabled: false

replay:
  enabled: true
  shards: 4
  settings:
    since: "2026-01-01"
    # For each shard.
    rate: 200
