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
      name: demo-acme-5xm7oo5atbwo
      namespace: argocd
    - apiVersion: v1
      kind: Secret
      name: demo-acme-cnjyxj4amnxx
      namespace: argocd
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: serves 2 repository Secrets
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
  url: aHR0cHM6Ly9naXRsYWIuY29tL2FjbWUv
  username: b2F1dGgy
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-acme-6u7zlvultgjl
    gitaccess.fn.crossplane.io/credentials: gitlab-token
    gitaccess.fn.crossplane.io/from: I6CR6RYN66LB
    gitaccess.fn.crossplane.io/origin: EE4ESJRTGZ55
  labels:
    argocd.argoproj.io/secret-type: repo-creds
    crossplane.io/composite: demo
  name: demo-acme-5xm7oo5atbwo
  namespace: argocd
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
---
apiVersion: v1
data:
  password: ZXhhbXBsZS10b2tlbg==
  type: Z2l0
  url: aHR0cHM6Ly9naXRodWIuY29tL2FjbWUv
  username: eC1hY2Nlc3MtdG9rZW4=
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-acme-cmc7fxj3u4qz
    gitaccess.fn.crossplane.io/credentials: github-token
    gitaccess.fn.crossplane.io/from: I6CR6RYN66LB
    gitaccess.fn.crossplane.io/origin: EE4ESJRTGZ55
  labels:
    argocd.argoproj.io/secret-type: repo-creds
    crossplane.io/composite: demo
  name: demo-acme-cnjyxj4amnxx
  namespace: argocd
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
