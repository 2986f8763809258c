# Prometheus alert rules, for servers that are scraped as the job "kirkwood".
groups:
  - name: kirkwood
    rules:
      - alert: KirkwoodDown
        expr: up{job="kirkwood"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The server does not answer.
          description: Look at its log. After a drain, start it again.
      - alert: KirkwoodStuck
        expr: kirkwood_ticks_total unless kirkwood_rooms
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The thread that serves players does not respond.
          description: Restart the server, which resumes its matches.
      - alert: KirkwoodSkippingTicks
        expr: increase(kirkwood_ticks_skipped_total[5m]) > 60
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Matches are stuttering.
          description: Give the server more processor time, or lower max_rooms.
      - alert: KirkwoodOverloaded
        expr: increase(kirkwood_overload_refusals_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: Players are refused for lack of processor time.
          description: Add threads or servers.
      - alert: KirkwoodShortOfMemory
        expr: increase(kirkwood_memory_shortages_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: Players or rooms are refused for lack of memory.
          description: Raise the limit to the worst case that the server logs at its start.
      - alert: KirkwoodNotRecording
        expr: increase(kirkwood_recording_errors_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: Replays are being lost.
          description: Check the disk of record_dir.
      - alert: KirkwoodDatabaseFailing
        # The second half is for damage that is found as the server starts, before any scrape.
        expr: >-
          increase(kirkwood_database_errors_total[10m]) > 0
          or (kirkwood_database_errors_total > 0 unless kirkwood_database_errors_total offset 10m)
        labels: {severity: warning}
        annotations:
          summary: Players and rooms may not outlast a restart, or some have been lost.
          description: The log says whether the database is full, locked, damaged or deleted.
      - alert: KirkwoodReloadFailed
        expr: kirkwood_last_reload_successful == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The config is wrong, so the next start would fail.
          description: Run kirkwood-server admin reload for the cause.
      - alert: KirkwoodLosingDatagrams
        expr: >-
          rate(kirkwood_sent_datagrams_lost_total[5m]) / rate(kirkwood_sent_datagrams_settled_total[5m]) > 0.1
          and kirkwood_clients >= 4
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over a tenth of what is sent to players is lost.
          description: Check the server's uplink.
      - alert: KirkwoodDroppingDatagrams
        expr: rate(kirkwood_socket_receive_drops_total[5m]) > 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The kernel drops datagrams before they are read.
          description: Raise net.core.rmem_max, or look for a flood.
