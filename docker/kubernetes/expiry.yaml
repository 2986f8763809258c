# A server prunes only its own folder, and only while it runs. This clears up after finished Pods.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: kirkwood-expiry
spec:
  schedule: "17 * * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          enableServiceLinks: false
          securityContext:
            fsGroup: 10001
            fsGroupChangePolicy: OnRootMismatch
          containers:
            - name: expiry
              image: kirkwood
              env:
                - {name: KEEP_DAYS, value: "14"}
                # In all Pods' folders together. Leave some of the volume for an hour's new replays.
                - {name: KEEP_MIB, value: "16000"}
              command: [bash, -euo, pipefail, -c]
              args:
                - |
                  let 'minutes = KEEP_DAYS * 1440'
                  find . -mindepth 2 -path './kirkwood-*' -type f -mmin "+$minutes" -delete
                  # Newest first. One that was written to within the hour may still be in use.
                  find . -mindepth 2 -path './kirkwood-*' -name '*.kwr' -printf '%T@ %s %p\0' | sort -znr |
                    { total=0; while read -r -d '' _ bytes file; do
                      ((total += bytes, total <= KEEP_MIB << 20)) || find "$file" -mmin +60 -delete
                    done; }
                  find . -mindepth 1 -path './kirkwood-*' -type d -empty -mmin +1440 -delete
              workingDir: /data
              resources:
                requests: {cpu: 10m, memory: 128Mi}
                limits: {memory: 128Mi}
              securityContext:
                runAsNonRoot: true
                runAsUser: 10001
                runAsGroup: 10001
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
                seccompProfile: {type: RuntimeDefault}
              volumeMounts:
                - {name: replays, mountPath: /data}
          volumes:
            - name: replays
              persistentVolumeClaim: {claimName: kirkwood-replays}
