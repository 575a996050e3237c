---
apiVersion: example.org/v1
kind: Platform
metadata:
  name: demo
spec:
  crossplane:
    resourceRefs:
    - apiVersion: argoproj.io/v1alpha1
      kind: Application
      name: argocd
      namespace: argocd
    - apiVersion: v1
      kind: Secret
      name: demo-argocd-fiui6e5ssddd
      namespace: argocd
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: serves 1 repository Secret, 1 Application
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
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    crossplane.io/composition-resource-name: argocd
  labels:
    crossplane.io/composite: demo
  name: argocd
  namespace: argocd
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  destination:
    namespace: argocd
    server: https://kubernetes.default.svc
  ignoreDifferences:
  - jqPathExpressions:
    - .data | objects | .[keys[] | select(startswith("accounts."))]
    kind: ConfigMap
    name: argocd-cm
  - jqPathExpressions:
    - .data | objects | .[keys[] | select(startswith("accounts."))]
    - .stringData | objects | .[keys[] | select(startswith("accounts."))]
    kind: Secret
    name: argocd-secret
    namespace: argocd
  project: default
  source:
    path: .
    repoURL: https://gitlab.com/acme/argocd.git
  syncPolicy:
    syncOptions:
    - ServerSideApply=true
    - RespectIgnoreDifferences=true
---
apiVersion: v1
data:
  password: ZXhhbXBsZS10b2tlbi93aXRoQG9kZDpjaGFycw==
  type: Z2l0
  url: aHR0cHM6Ly9naXRsYWIuY29tL2FjbWUvYXJnb2NkLmdpdA==
  username: b2F1dGgy
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-argocd-b33kqgeyzkym
    gitaccess.fn.crossplane.io/credentials: gitlab
    gitaccess.fn.crossplane.io/from: 7O345EZPJSOW
    gitaccess.fn.crossplane.io/origin: url
  labels:
    argocd.argoproj.io/secret-type: repository
    crossplane.io/composite: demo
  name: demo-argocd-fiui6e5ssddd
  namespace: argocd
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
