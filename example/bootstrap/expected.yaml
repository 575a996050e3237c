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
      name: demo-bootstrap-ezj5x6fpj2ht
      namespace: argocd
    - apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      name: demo-argocd-bootstrap-token-vdvl4ewc5koi
      namespace: crossplane-system
    - apiVersion: v1
      kind: Secret
      name: demo-argocd-bootstrap-7vtucwmvvjif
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
    message: 'Unready resources: gitaccess-external-argocd-bootstrap-token-lnmkn6j5p6vu'
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-app-bootstrap-ta65tedbwiif
  labels:
    crossplane.io/composite: demo
  name: demo-bootstrap-ezj5x6fpj2ht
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
  project: default
  source:
    path: clusters/demo
    repoURL: https://gitlab.com/example/argocd-bootstrap.git
    targetRevision: main
  syncPolicy:
    automated: {}
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-external-argocd-bootstrap-token-lnmkn6j5p6vu
    gitaccess.fn.crossplane.io/origin: 2LE4KMQLXNLP
  labels:
    crossplane.io/composite: demo
  name: demo-argocd-bootstrap-token-vdvl4ewc5koi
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
      key: example/eks/argocd-bootstrap-token
  refreshInterval: 5m
  secretStoreRef:
    kind: ClusterSecretStore
    name: aws
  target:
    name: demo-argocd-bootstrap-token-vdvl4ewc5koi
---
apiVersion: v1
data:
  password: ZXhhbXBsZS1ib290c3RyYXAtdG9rZW4=
  type: Z2l0
  url: aHR0cHM6Ly9naXRsYWIuY29tL2V4YW1wbGUvYXJnb2NkLWJvb3RzdHJhcC5naXQ=
  username: YXJnb2Nk
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-argocd-bootstrap-7m574cy3dmht
    gitaccess.fn.crossplane.io/credentials: bootstrap
    gitaccess.fn.crossplane.io/from: 2LE4KMQLXNLP
    gitaccess.fn.crossplane.io/origin: url
  labels:
    argocd.argoproj.io/secret-type: repository
    crossplane.io/composite: demo
  name: demo-argocd-bootstrap-7vtucwmvvjif
  namespace: argocd
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
