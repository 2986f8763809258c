# For `promtool test rules`. Each alert must fire for the server "ill", and not for "well", which
# comes close.
rule_files: [../../../server/monitoring/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="kirkwood", instance="well"}', values: 1x19 0 1x10}
      - {series: 'up{job="kirkwood", instance="ill"}', values: 0x30}
    alert_rule_test:
      - eval_time: 20m
        alertname: KirkwoodDown
        exp_alerts:
          - exp_labels: {job: kirkwood, instance: ill, severity: critical}
            exp_annotations:
              summary: The server does not answer.
              description: Look at its log. After a drain, start it again.
  - interval: 1m
    input_series:
      - {series: 'kirkwood_ticks_total{job="kirkwood", instance="well"}', values: 0+3600x30}
      - {series: 'kirkwood_ticks_total{job="kirkwood", instance="ill"}', values: 0x30}
      - {series: 'kirkwood_rooms{job="kirkwood", instance="well"}', values: 1x30}
    alert_rule_test:
      - eval_time: 20m
        alertname: KirkwoodStuck
        exp_alerts:
          - exp_labels: {job: kirkwood, instance: ill, severity: critical}
            exp_annotations:
              summary: The thread that serves players does not respond.
              description: Restart the server, which resumes its matches.
  - interval: 1m
    input_series:
      - {series: 'kirkwood_ticks_skipped_total{job="kirkwood", instance="well"}', values: 0+2x30}
      - {series: 'kirkwood_ticks_skipped_total{job="kirkwood", instance="ill"}', values: 0+60x30}
    alert_rule_test:
      - eval_time: 20m
        alertname: KirkwoodSkippingTicks
        exp_alerts:
          - exp_labels: {job: kirkwood, instance: ill, severity: warning}
            exp_annotations:
              summary: Matches are stuttering.
              description: Give the server more processor time, or lower max_rooms.
  - interval: 1m
    input_series:
      - {series: 'kirkwood_overload_refusals_total{job="kirkwood", instance="well"}', values: 5x30}
      - {series: 'kirkwood_overload_refusals_total{job="kirkwood", instance="ill"}', values: 0x15 1x15}
    alert_rule_test:
      - eval_time: 20m
        alertname: KirkwoodOverloaded
        exp_alerts:
          - exp_labels: {job: kirkwood, instance: ill, severity: warning}
            exp_annotations:
              summary: Players are refused for lack of processor time.
              description: Add threads or servers.
  - interval: 1m
    input_series:
      - {series: 'kirkwood_memory_shortages_total{job="kirkwood", instance="well"}', values: 5x30}
      - {series: 'kirkwood_memory_shortages_total{job="kirkwood", instance="ill"}', values: 0x15 1x15}
    alert_rule_test:
      - eval_time: 20m
        alertname: KirkwoodShortOfMemory
        exp_alerts:
          - exp_labels: {job: kirkwood, instance: ill, severity: warning}
            exp_annotations:
              summary: Players or rooms are refused for lack of memory.
              description: Raise the limit to the worst case that the server logs at its start.
  - interval: 1m
    input_series:
      - {series: 'kirkwood_recording_errors_total{job="kirkwood", instance="well"}', values: 5x30}
      - {series: 'kirkwood_recording_errors_total{job="kirkwood", instance="ill"}', values: 0x15 1x15}
    alert_rule_test:
      - eval_time: 20m
        alertname: KirkwoodNotRecording
        exp_alerts:
          - exp_labels: {job: kirkwood, instance: ill, severity: warning}
            exp_annotations:
              summary: Replays are being lost.
              description: Check the disk of record_dir.
  - interval: 1m
    input_series:
      - {series: 'kirkwood_database_errors_total{job="kirkwood", instance="well"}', values: 5x30}
      - {series: 'kirkwood_database_errors_total{job="kirkwood", instance="ill"}', values: 0x15 1x15}
      - {series: 'kirkwood_database_errors_total{job="kirkwood", instance="new"}', values: _x15 1x15}
    alert_rule_test:
      - eval_time: 20m
        alertname: KirkwoodDatabaseFailing
        exp_alerts:
          - exp_labels: {job: kirkwood, instance: ill, severity: warning}
            exp_annotations:
              summary: Players and rooms may not outlast a restart, or some have been lost.
              description: The log says whether the database is full, locked, damaged or deleted.
          - exp_labels: {job: kirkwood, instance: new, severity: warning}
            exp_annotations:
              summary: Players and rooms may not outlast a restart, or some have been lost.
              description: The log says whether the database is full, locked, damaged or deleted.
  - interval: 1m
    input_series:
      - {series: 'kirkwood_last_reload_successful{job="kirkwood", instance="well"}', values: 1x17 0x13}
      - {series: 'kirkwood_last_reload_successful{job="kirkwood", instance="ill"}', values: 0x30}
    alert_rule_test:
      - eval_time: 20m
        alertname: KirkwoodReloadFailed
        exp_alerts:
          - exp_labels: {job: kirkwood, instance: ill, severity: warning}
            exp_annotations:
              summary: The config is wrong, so the next start would fail.
              description: Run kirkwood-server admin reload for the cause.
  - interval: 1m
    input_series:
      - {series: 'kirkwood_sent_datagrams_settled_total{job="kirkwood", instance="well"}', values: 0+1000x30}
      - {series: 'kirkwood_sent_datagrams_settled_total{job="kirkwood", instance="ill"}', values: 0+1000x30}
      - {series: 'kirkwood_sent_datagrams_lost_total{job="kirkwood", instance="well"}', values: 0+200x30}
      - {series: 'kirkwood_sent_datagrams_lost_total{job="kirkwood", instance="ill"}', values: 0+200x30}
      - {series: 'kirkwood_clients{job="kirkwood", instance="well"}', values: 1x30}
      - {series: 'kirkwood_clients{job="kirkwood", instance="ill"}', values: 8x30}
    alert_rule_test:
      - eval_time: 20m
        alertname: KirkwoodLosingDatagrams
        exp_alerts:
          - exp_labels: {job: kirkwood, instance: ill, severity: warning}
            exp_annotations:
              summary: Over a tenth of what is sent to players is lost.
              description: Check the server's uplink.
  - interval: 1m
    input_series:
      - {series: 'kirkwood_socket_receive_drops_total{job="kirkwood", instance="well"}', values: 0+5x30}
      - {series: 'kirkwood_socket_receive_drops_total{job="kirkwood", instance="ill"}', values: 0+600x30}
    alert_rule_test:
      - eval_time: 20m
        alertname: KirkwoodDroppingDatagrams
        exp_alerts:
          - exp_labels: {job: kirkwood, instance: ill, severity: warning}
            exp_annotations:
              summary: The kernel drops datagrams before they are read.
              description: Raise net.core.rmem_max, or look for a flood.
