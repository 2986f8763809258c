apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [replays.yaml, fleet.yaml, autoscaler.yaml, expiry.yaml]
images:
  - name: kirkwood
    newName: registry.example.com/kirkwood
    newTag: 1.2.0 # a new one for each build, since a node keeps the image that it first pulled
