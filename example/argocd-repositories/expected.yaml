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
      name: demo-apps-2u7eeqygwbp7
      namespace: argocd
    - apiVersion: v1
      kind: Secret
      name: demo-charts-qxpjtizk37sl
      namespace: argocd
    - apiVersion: v1
      kind: Secret
      name: demo-hydrated-xdi4p24gv65c
      namespace: argocd
    - apiVersion: v1
      kind: Secret
      name: demo-manifests-6sni4tqgcgot
      namespace: argocd
    - apiVersion: v1
      kind: Secret
      name: demo-stable-2yuua7v5uhc5
      namespace: argocd
    - apiVersion: v1
      kind: Secret
      name: demo-teams-23raei67myw3
      namespace: argocd
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: serves 6 repository Secrets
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
  depth: MQ==
  enableLfs: dHJ1ZQ==
  password: ZXhhbXBsZS10b2tlbi93aXRoQG9kZDpjaGFycw==
  project: c2hvcA==
  type: Z2l0
  url: aHR0cHM6Ly9naXRsYWIuY29tL2FjbWUvYXBwcy5naXQ=
  username: b2F1dGgy
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-apps-htdmktoeyyku
    gitaccess.fn.crossplane.io/credentials: gitlab
    gitaccess.fn.crossplane.io/from: 7O345EZPJSOW
    gitaccess.fn.crossplane.io/origin: url
  labels:
    argocd.argoproj.io/secret-type: repository
    crossplane.io/composite: demo
  name: demo-apps-2u7eeqygwbp7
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
  enableOCI: dHJ1ZQ==
  name: Z2hjci1pby1vdGhlci1jaGFydHM=
  type: aGVsbQ==
  url: Z2hjci5pby9vdGhlci9jaGFydHM=
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-charts-frnavycyo7pk
    gitaccess.fn.crossplane.io/origin: url
  labels:
    argocd.argoproj.io/secret-type: repository
    crossplane.io/composite: demo
  name: demo-charts-qxpjtizk37sl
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
  password: ZXhhbXBsZS10b2tlbi93aXRoQG9kZDpjaGFycw==
  type: Z2l0
  url: aHR0cHM6Ly9naXRsYWIuY29tL2FjbWUvaHlkcmF0ZWQuZ2l0
  username: b2F1dGgy
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-hydrated-h4xqn3hidbug
    gitaccess.fn.crossplane.io/credentials: gitlab
    gitaccess.fn.crossplane.io/from: 7O345EZPJSOW
    gitaccess.fn.crossplane.io/origin: url
  labels:
    argocd.argoproj.io/secret-type: repository-write
    crossplane.io/composite: demo
  name: demo-hydrated-xdi4p24gv65c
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
  password: ZXhhbXBsZS10b2tlbi93aXRoQG9kZDpjaGFycw==
  type: b2Np
  url: b2NpOi8vcmVnaXN0cnkuZ2l0bGFiLmNvbS9hY21lL21hbmlmZXN0cw==
  username: b2F1dGgy
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-manifests-qfiw5w4zhkjc
    gitaccess.fn.crossplane.io/credentials: gitlab
    gitaccess.fn.crossplane.io/from: 7O345EZPJSOW
    gitaccess.fn.crossplane.io/origin: url
  labels:
    argocd.argoproj.io/secret-type: repository
    crossplane.io/composite: demo
  name: demo-manifests-6sni4tqgcgot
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
  name: Y2hhcnRzLWV4YW1wbGUtY29tLXN0YWJsZQ==
  password: ZXhhbXBsZS10b2tlbi93aXRoQG9kZDpjaGFycw==
  type: aGVsbQ==
  url: aHR0cHM6Ly9jaGFydHMuZXhhbXBsZS5jb20vc3RhYmxl
  username: eC1hY2Nlc3MtdG9rZW4=
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-stable-bho5mhdnoadn
    gitaccess.fn.crossplane.io/credentials: gitlab
    gitaccess.fn.crossplane.io/from: 7O345EZPJSOW
    gitaccess.fn.crossplane.io/origin: url
  labels:
    argocd.argoproj.io/secret-type: repository
    crossplane.io/composite: demo
  name: demo-stable-2yuua7v5uhc5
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
  password: ZXhhbXBsZS10b2tlbi93aXRoQG9kZDpjaGFycw==
  type: Z2l0
  url: aHR0cHM6Ly9naXRsYWIuY29tL2FjbWUvdGVhbXMv
  username: b2F1dGgy
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-teams-w3bmbuqedgnk
    gitaccess.fn.crossplane.io/credentials: gitlab
    gitaccess.fn.crossplane.io/from: 7O345EZPJSOW
    gitaccess.fn.crossplane.io/origin: url
  labels:
    argocd.argoproj.io/secret-type: repo-creds
    crossplane.io/composite: demo
  name: demo-teams-23raei67myw3
  namespace: argocd
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
