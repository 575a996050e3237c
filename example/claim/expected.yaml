---
apiVersion: example.org/v1
kind: XProject
metadata:
  name: demo
spec:
  resourceRefs:
  - apiVersion: v1
    kind: Secret
    name: demo-apps-rktxigtb7qkr
    namespace: argocd
status:
  claimConditionTypes:
  - GitAccessReady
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
  project: dGVhbS1h
  type: Z2l0
  url: aHR0cHM6Ly9naXRodWIuY29tL2FjbWUvYXBwcy5naXQ=
  username: eC1hY2Nlc3MtdG9rZW4=
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-apps-boljsoqcszjw
    gitaccess.fn.crossplane.io/credentials: github
    gitaccess.fn.crossplane.io/from: ZFARDUEPWX2L.4NBJ4IBHFGWC
    gitaccess.fn.crossplane.io/origin: url
  labels:
    argocd.argoproj.io/secret-type: repository
    crossplane.io/composite: demo
  name: demo-apps-rktxigtb7qkr
  namespace: argocd
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: XProject
    name: demo
    uid: 7479db03-b26e-59d3-bb34-8222921b2be5
