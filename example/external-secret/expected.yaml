---
apiVersion: example.org/v1
kind: Platform
metadata:
  name: demo
spec:
  crossplane:
    resourceRefs:
    - apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      name: demo-argocd-token-5vdy7ofavj4b
      namespace: crossplane-system
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'credential "vault": Secret crossplane-system/demo-argocd-token-5vdy7ofavj4b
      has not been made yet; see the status of the ExternalSecret of that name [SourceMissing]'
    reason: Waiting
    status: "False"
    type: GitAccessReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-external-argocd-token-pp3m6v67lh6m
    gitaccess.fn.crossplane.io/origin: LYDF7HDR5JMX
  labels:
    crossplane.io/composite: demo
  name: demo-argocd-token-5vdy7ofavj4b
  namespace: crossplane-system
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  dataFrom:
  - extract:
      key: prod/eks/argocd-token
  refreshInterval: 5m
  secretStoreRef:
    kind: ClusterSecretStore
    name: aws
  target:
    name: demo-argocd-token-5vdy7ofavj4b
