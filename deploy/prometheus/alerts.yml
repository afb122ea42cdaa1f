# Wake somebody for "critical"; a "warning" can wait for the morning. docs/runbook.md has a section for each alert.
groups:
  - name: relation
    rules:
      - alert: RelationDown
        expr: absent(up{job="relation"} == 1)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "No instance of Relation can be scraped"
          runbook: docs/runbook.md#relationdown

      - alert: RelationShardDown
        expr: min by (job, store) (relation_store_up{store=~"mysql-.*"}) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.store }} does not answer, so its users cannot write"
          runbook: docs/runbook.md#relationsharddown

      - alert: RelationCallsFailing
        expr: |
          sum by (job) (rate(relation_calls_total{failed="true"}[5m])) > 0.1
          and
          sum by (job) (rate(relation_calls_total{failed="true"}[5m])) > 0.02 * sum by (job) (rate(relation_calls_total[5m]))
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "Over 2% of calls fail"
          runbook: docs/runbook.md#relationcallsfailing

      - alert: RelationAnswersStale
        expr: sum by (job) (rate(relation_answers_total{stale="true"}[5m])) > 0.05 * sum by (job) (rate(relation_answers_total[5m]))
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: "Over 5% of answers are older than promised"
          runbook: docs/runbook.md#relationanswersstale

      - alert: RelationBinlogRunningOut
        expr: min by (job, shard) (relation_binlog_headroom_seconds) < 6 * 3600
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "The binlog of {{ $labels.shard }} may expire under a lane in {{ $value | humanizeDuration }}"
          runbook: docs/runbook.md#relationbinlogrunningout

      - alert: RelationReadsSlow
        expr: |
          histogram_quantile(0.99, sum by (job, le) (rate(http_server_requests_seconds_bucket{job="relation", source!="none"}[5m]))) > 0.25
          or
          histogram_quantile(0.99, sum by (job, le) (rate(grpc_server_requests_seconds_bucket{job="relation", source!="none", method!~".*/StreamFollowers"}[5m]))) > 0.25
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "One read in a hundred takes over 250 ms"
          runbook: docs/runbook.md#relationreadsslow

      - alert: RelationCopyDown
        expr: min by (job, store) (relation_store_up{store!~"mysql-.*"}) == 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.store }} does not answer"
          runbook: docs/runbook.md#relationcopydown

      - alert: RelationLaneBehind
        expr: |
          max by (job, copy) (relation_lane_state{state!="streaming"}) == 1
          unless on (job, copy)
          label_replace(relation_store_up == 0, "copy", "$1", "store", "(.*)")
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "A lane to {{ $labels.copy }} is not keeping up"
          runbook: docs/runbook.md#relationlanebehind

      - alert: RelationDriftFound
        expr: sum by (job, copy) (increase(relation_drift_found_total[1h])) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.copy }} differed from the truth"
          runbook: docs/runbook.md#relationdriftfound

      - alert: RelationJobStuck
        expr: max by (job, shard, kind) (relation_jobs_oldest_seconds) > 3600
        labels: { severity: warning }
        annotations:
          summary: "A job to {{ $labels.kind }} has been on {{ $labels.shard }} for over an hour"
          runbook: docs/runbook.md#relationjobstuck
