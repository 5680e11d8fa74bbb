# Prometheus rules. Each release is one `namespace` and `job`, as the chart's ServiceMonitor labels it.
groups:
  - name: standfirst
    rules:
      # Remove this rule if the workers scale to zero.
      - alert: StandfirstNoWorkerReady
        expr: >-
          max by (namespace, job) (max_over_time(standfirst_ready[1d]))
          unless max by (namespace, job) (standfirst_ready) == 1
          or absent_over_time(standfirst_ready[1d])
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No worker is ready, so articles wait for their captions.
          description: The `failed` line in a worker's log names the cause.

      - alert: StandfirstStalled
        expr: >-
          sum by (namespace, job) (standfirst_committed_lag) > 0
          and sum by (namespace, job) (rate(standfirst_batches_total[5m])) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Articles are waiting, and no batch has finished for ten minutes.
          description: Look for `stuck` and `library` lines in the log, and for an open transaction on the article topic.

      - alert: StandfirstWorkerRestarting
        expr: >-
          max by (namespace, job, instance) (changes(process_start_time_seconds[30m])) > 2
          and on (namespace, job, instance) max_over_time(standfirst_build_info[30m])
        labels: {severity: warning}
        annotations:
          summary: A worker has started again three times or more in half an hour.
          description: Its previous log ends in `failed` or `stuck`; if in neither, it may have run out of memory.

      # Remove this rule if at-least-once delivery is all that your cluster has, or that you want.
      - alert: StandfirstNotExactlyOnce
        expr: min by (namespace, job) (standfirst_exactly_once and standfirst_ready == 1) == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: A worker runs without transactions, so events may repeat.
          description: Its `no_transactions` line gives the reason. Once that is mended, restart the worker.

      - alert: StandfirstFallingBehind
        expr: >-
          sum by (namespace, job) (standfirst_committed_lag) > 10000
          and sum by (namespace, job) (standfirst_committed_lag)
            > sum by (namespace, job) (standfirst_committed_lag offset 10m)
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Over 10,000 articles are waiting, and their number grows.
          description: Add workers, up to one for each partition.

      - alert: StandfirstSlowCaptions
        expr: >-
          histogram_quantile(0.99, sum by (namespace, job, le) (rate(standfirst_latency_seconds_bucket[10m]))) > 60
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: One article in a hundred waits over a minute for its caption.
          description: Expected while a backlog drains, or if producers give records old timestamps. Else add workers.

      - alert: StandfirstDeadLetters
        expr: sum by (namespace, job) (increase(standfirst_articles_total{status="dead_letter"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Records went to the dead-letter topic, and have no caption.
          description: "`standfirst dead-letters` lists them with their reasons."

      - alert: StandfirstManySkipped
        expr: >-
          sum by (namespace, job) (increase(standfirst_articles_total{status="skipped"}[30m])) > 20
          and sum by (namespace, job) (increase(standfirst_articles_total{status="skipped"}[30m]))
            > 0.25 * sum by (namespace, job) (increase(standfirst_articles_total[30m]))
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Over a quarter of the articles hold no prose.
          description: The `skipped` lines give the reasons. A producer may have changed its markup or its fields.

      # Against the publisher's own day before, since one publisher's usual share can be several times another's.
      - alert: StandfirstMoreToReview
        expr: >-
          sum by (namespace, job, publisher) (increase(standfirst_captions_total{verdict="review"}[3h]))
            / sum by (namespace, job, publisher) (increase(standfirst_captions_total[3h]))
          > 0.15 +
            sum by (namespace, job, publisher) (increase(standfirst_captions_total{verdict="review"}[1d] offset 3h))
            / sum by (namespace, job, publisher) (increase(standfirst_captions_total[1d] offset 3h))
          and sum by (namespace, job, publisher) (increase(standfirst_captions_total{verdict="review"}[3h])) > 20
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The share of a publisher's captions that need review is over 15 points above that of the day before.
          description: Its markup may have changed, or a new model or profile went out. See docs/on-call.md.
