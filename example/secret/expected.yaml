---
apiVersion: example.org/v1
kind: Platform
metadata:
  name: demo
spec:
  crossplane:
    resourceRefs:
    - apiVersion: v1
      kind: Secret
      name: demo-apps-pmofdpp7rstb
      namespace: argocd
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: serves 1 repository Secret
    reason: Available
    status: "True"
    type: GitAccessReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Available
    status: "True"
    type: Ready
---
apiVersion: v1
data:
  password: ZXhhbXBsZS10b2tlbg==
  type: Z2l0
  url: aHR0cHM6Ly9naXRodWIuY29tL2FjbWUvYXBwcy5naXQ=
  username: eC1hY2Nlc3MtdG9rZW4=
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-apps-j2eyxujbc2df
    gitaccess.fn.crossplane.io/credentials: github
    gitaccess.fn.crossplane.io/from: ITFHU3QVNZMK
    gitaccess.fn.crossplane.io/origin: url
  labels:
    argocd.argoproj.io/secret-type: repository
    crossplane.io/composite: demo
  name: demo-apps-pmofdpp7rstb
  namespace: argocd
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
