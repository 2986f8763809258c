# A request, not a lasting object: `kubectl create` it once per match.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  selectors:
    - matchLabels:
        agones.dev/fleet: kirkwood
  scheduling: Packed
