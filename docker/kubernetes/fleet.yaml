# Each Pod serves many rooms, on one core. Needs the Secret kirkwood-key and the claim in replays.yaml.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: kirkwood
spec:
  # No `replicas`: the autoscaler owns it, and applying this file again must not reset it.
  scheduling: Packed
  strategy:
    type: RollingUpdate
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 7777
          # One port number for both: UDP for the desktop game, and TCP for browsers.
          protocol: TCPUDP
      # The server keeps these true. Give them the capacity of KIRKWOOD_MAX_ROOMS.
      lists:
        rooms: {capacity: 64}
      counters:
        rooms: {count: 0, capacity: 64}
      # SIGTERM ends the matches, so a node must wait for them. This is Agones' default.
      eviction:
        safe: Never
      # The server reports twice a second, and falls silent when a thread is stuck.
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      template:
        spec:
          # A Service called kirkwood would otherwise set KIRKWOOD_PORT.
          enableServiceLinks: false
          # The group lets the non-root server read the key and write replays.
          securityContext:
            fsGroup: 10001
            fsGroupChangePolicy: OnRootMismatch
          containers:
            - name: server
              image: kirkwood # kustomization.yaml names the registry and the tag
              env:
                - {name: KIRKWOOD_AGONES, value: "true"}
                - {name: KIRKWOOD_MAX_ROOMS, value: "64"}
                - {name: KIRKWOOD_LOG_FORMAT, value: json}
                - {name: KIRKWOOD_KEY_FILE, value: /etc/kirkwood/server.key}
                - name: POD_NAME
                  valueFrom:
                    fieldRef: {fieldPath: metadata.name}
                - {name: KIRKWOOD_RECORD_DIR, value: /data/$(POD_NAME)}
                - {name: KIRKWOOD_RECORD_MAX_SIZE, value: 500M}
                - {name: KIRKWOOD_ADMIN_TOKEN_FILE, value: /run/kirkwood/admin.token}
                # Agones replaces a failed server with one at another address, so nobody returns,
                # and there is nothing to remember or resume.
                - {name: KIRKWOOD_DATA_DIR, value: ""}
              ports:
                - {name: http, containerPort: 7778, protocol: TCP}
              # No CPU limit: throttling makes ticks late.
              resources:
                requests: {cpu: "1", memory: 1280Mi}
                limits: {memory: 1280Mi}
              securityContext:
                runAsNonRoot: true
                runAsUser: 10001
                runAsGroup: 10001
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
                seccompProfile: {type: RuntimeDefault}
              volumeMounts:
                - {name: key, mountPath: /etc/kirkwood, readOnly: true}
                - {name: replays, mountPath: /data}
                - {name: admin, mountPath: /run/kirkwood}
          volumes:
            - name: admin
              emptyDir: {}
            - name: key
              secret:
                secretName: kirkwood-key
                defaultMode: 288 # octal 440, which YAML versions spell differently
            - name: replays
              persistentVolumeClaim: {claimName: kirkwood-replays}
