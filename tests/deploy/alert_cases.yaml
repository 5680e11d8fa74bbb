# For `promtool test rules`. Each case lists all the alerts that fire.
rule_files: [../../deploy/monitoring/alerts.yaml]
tests:
  - name: a healthy worker, busy and then idle
    interval: 1m
    input_series:
      - &ready {series: 'standfirst_ready{job="a", instance="1"}', values: 1x60}
      - {series: 'standfirst_exactly_once{job="a", instance="1"}', values: 1x60}
      - {series: 'standfirst_committed_lag{job="a"}', values: 20x29 0x30}
      - {series: 'standfirst_batches_total{job="a"}', values: 0+10x29 290x30}
      - {series: 'standfirst_articles_total{job="a", status="ok"}', values: 0+90x29 2610x30}
      - {series: 'standfirst_articles_total{job="a", status="skipped"}', values: 0+10x29 290x30}
      - {series: 'standfirst_articles_total{job="a", status="dead_letter"}', values: 3x60}
    promql_expr_test:
      - {expr: &firing 'count by (alertname) (ALERTS{alertstate="firing"})', eval_time: 29m, exp_samples: []}
      - {expr: *firing, eval_time: 60m, exp_samples: []}
  - name: workers that never became ready
    interval: 1m
    input_series:
      - {series: 'standfirst_ready{job="a", instance="1"}', values: 0x60}
    promql_expr_test:
      - {expr: *firing, eval_time: 4m, exp_samples: []}
      - {expr: *firing, eval_time: 6m, exp_samples: [{value: 1, labels: '{alertname="StandfirstNoWorkerReady"}'}]}
  - name: workers that were never scraped
    interval: 1m
    input_series:
      - {series: 'up{job="other"}', values: 1x60}
    promql_expr_test:
      - {expr: *firing, eval_time: 6m, exp_samples: [{value: 1, labels: '{alertname="StandfirstNoWorkerReady"}'}]}
  - name: one release is gone while another works
    interval: 1m
    input_series:
      - *ready
      - {series: 'standfirst_ready{job="b"}', values: 1x10 stale}
    promql_expr_test:
      - {expr: *firing, eval_time: 14m, exp_samples: []}
      - {expr: *firing, eval_time: 18m, exp_samples: [{value: 1, labels: '{alertname="StandfirstNoWorkerReady"}'}]}
  - name: one of two workers is not ready
    interval: 1m
    input_series:
      - *ready
      - {series: 'standfirst_ready{job="a", instance="2"}', values: 0x60}
      - {series: 'standfirst_exactly_once{job="a", instance="2"}', values: 0x60}
    promql_expr_test:
      - {expr: *firing, eval_time: 30m, exp_samples: []}
  - name: articles wait and nothing finishes
    interval: 1m
    input_series:
      - *ready
      - {series: 'standfirst_committed_lag{job="a"}', values: 5x60}
      - {series: 'standfirst_batches_total{job="a"}', values: 0+1x10 10x50}
    promql_expr_test:
      - {expr: *firing, eval_time: 15m, exp_samples: []}
      - {expr: *firing, eval_time: 22m, exp_samples: [{value: 1, labels: '{alertname="StandfirstStalled"}'}]}
  - name: a worker keeps restarting, as does some other program
    interval: 1m
    input_series:
      - *ready
      - {series: 'standfirst_build_info{job="a", instance="1"}', values: 1x60}
      - {series: 'process_start_time_seconds{job="a", instance="1"}', values: 1x10 2x10 3x5 4x30}
      - {series: 'process_start_time_seconds{job="other"}', values: 0+1x60}
    promql_expr_test:
      - {expr: *firing, eval_time: 25m, exp_samples: []}
      - {expr: *firing, eval_time: 30m, exp_samples: [{value: 1, labels: '{alertname="StandfirstWorkerRestarting"}'}]}
  - name: a worker has fallen back to at-least-once delivery
    interval: 1m
    input_series:
      - *ready
      - {series: 'standfirst_exactly_once{job="a", instance="1"}', values: 1x10 0x50}
    promql_expr_test:
      - {expr: *firing, eval_time: 20m, exp_samples: []}
      - {expr: *firing, eval_time: 30m, exp_samples: [{value: 1, labels: '{alertname="StandfirstNotExactlyOnce"}'}]}
  - name: a backlog grows and then drains
    interval: 1m
    input_series:
      - *ready
      - {series: 'standfirst_committed_lag{job="a"}', values: 20000+1000x30 50000-1000x30}
      - {series: 'standfirst_batches_total{job="a"}', values: 0+1x60}
    promql_expr_test:
      - {expr: *firing, eval_time: 30m, exp_samples: [{value: 1, labels: '{alertname="StandfirstFallingBehind"}'}]}
      - {expr: *firing, eval_time: 50m, exp_samples: []}
  - name: captions become slow
    interval: 1m
    input_series:
      - *ready
      - {series: 'standfirst_latency_seconds_bucket{job="a", le="60.0"}', values: 0+100x20 2090+90x40}
      - {series: 'standfirst_latency_seconds_bucket{job="a", le="300.0"}', values: 0+100x60}
      - {series: 'standfirst_latency_seconds_bucket{job="a", le="+Inf"}', values: 0+100x60}
    promql_expr_test:
      - {expr: *firing, eval_time: 20m, exp_samples: []}
      - {expr: *firing, eval_time: 45m, exp_samples: [{value: 1, labels: '{alertname="StandfirstSlowCaptions"}'}]}
  - name: the first dead letter
    interval: 1m
    input_series:
      - *ready
      - {series: 'standfirst_articles_total{job="a", status="dead_letter"}', values: 0x10 1x50}
    promql_expr_test:
      - {expr: *firing, eval_time: 12m, exp_samples: [{value: 1, labels: '{alertname="StandfirstDeadLetters"}'}]}
      - {expr: *firing, eval_time: 30m, exp_samples: []}
  - name: half of the articles are skipped
    interval: 1m
    input_series:
      - *ready
      - {series: 'standfirst_articles_total{job="a", status="ok"}', values: 0+10x60}
      - {series: 'standfirst_articles_total{job="a", status="skipped"}', values: 0+10x60}
    promql_expr_test:
      - {expr: *firing, eval_time: 30m, exp_samples: [{value: 1, labels: '{alertname="StandfirstManySkipped"}'}]}
  - name: a few skipped articles on a quiet night
    interval: 1m
    input_series:
      - *ready
      - {series: 'standfirst_articles_total{job="a", status="skipped"}', values: 0+0.2x60}
    promql_expr_test:
      - {expr: *firing, eval_time: 60m, exp_samples: []}
  - name: one publisher's captions get worse, another's were always poor, and a third has too few to tell
    interval: 5m
    input_series:
      - {series: 'standfirst_ready{job="a", instance="1"}', values: 1x340}
      - {series: 'standfirst_captions_total{job="a", publisher="worse", verdict="passed"}', values: 0+9x300 2705+5x40}
      - {series: 'standfirst_captions_total{job="a", publisher="worse", verdict="review"}', values: 0+1x300 305+5x40}
      - {series: 'standfirst_captions_total{job="a", publisher="poor", verdict="passed"}', values: 0+5x340}
      - {series: 'standfirst_captions_total{job="a", publisher="poor", verdict="review"}', values: 0+5x340}
      - {series: 'standfirst_captions_total{job="a", publisher="few", verdict="passed"}', values: 0+1x300 300x40}
      - {series: 'standfirst_captions_total{job="a", publisher="few", verdict="review"}', values: 0x300 10x40}
    promql_expr_test:
      - {expr: *firing, eval_time: 25h, exp_samples: []}
      - {expr: *firing, eval_time: 28h, exp_samples: [{value: 1, labels: '{alertname="StandfirstMoreToReview"}'}]}
      - expr: count by (publisher) (ALERTS{alertstate="firing"})
        eval_time: 28h
        exp_samples: [{value: 1, labels: '{publisher="worse"}'}]
