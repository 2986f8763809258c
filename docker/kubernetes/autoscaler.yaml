# Keeps one server ready, besides those that are allocated.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: kirkwood
spec:
  fleetName: kirkwood
  policy:
    type: Buffer
    buffer:
      bufferSize: 1
      minReplicas: 1
      maxReplicas: 16
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 10
