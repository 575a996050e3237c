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
      name: demo-search-ol2m5dp4sfhr
      namespace: argocd
    - apiVersion: v1
      kind: Secret
      name: demo-shop-extqp6bbpwk7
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
  name: c2VhcmNo
  password: ZXhhbXBsZS10b2tlbg==
  type: Z2l0
  url: aHR0cHM6Ly9naXRsYWIuY29tL2FjbWUvc2VhcmNoLmdpdA==
  username: b2F1dGgy
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-search-ms7kwuq7fgc4
    gitaccess.fn.crossplane.io/credentials: gitlab
    gitaccess.fn.crossplane.io/from: JCEIG4YTJHOJ
    gitaccess.fn.crossplane.io/origin: DH73IJZ4ORTY
  labels:
    argocd.argoproj.io/secret-type: repository
    crossplane.io/composite: demo
  name: demo-search-ol2m5dp4sfhr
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
  name: VGhlIHNob3A=
  password: ZXhhbXBsZS10b2tlbg==
  type: Z2l0
  url: aHR0cHM6Ly9naXRsYWIuY29tL2FjbWUvc2hvcC5naXQ=
  username: b2F1dGgy
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-shop-fhuoicczjys7
    gitaccess.fn.crossplane.io/credentials: gitlab
    gitaccess.fn.crossplane.io/from: JCEIG4YTJHOJ
    gitaccess.fn.crossplane.io/origin: DH73IJZ4ORTY
  labels:
    argocd.argoproj.io/secret-type: repository
    crossplane.io/composite: demo
  name: demo-shop-extqp6bbpwk7
  namespace: argocd
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
