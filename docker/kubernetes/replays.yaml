# Shared by the Pods on every node, so the storage class must offer ReadWriteMany.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: kirkwood-replays
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 20Gi
