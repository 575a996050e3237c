---
apiVersion: example.org/v1
kind: Platform
metadata:
  name: demo
spec:
  crossplane:
    resourceRefs:
    - apiVersion: tf.upbound.io/v1beta1
      kind: Workspace
      name: demo-shop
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
    message: serves 1 repository Secret
    reason: Available
    status: "True"
    type: GitAccessReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Unready resources: repo-shop'
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: v1
data:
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
    gitaccess.fn.crossplane.io/origin: JWYUSEI46D2K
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
---
apiVersion: tf.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: repo-shop
  labels:
    crossplane.io/composite: demo
  name: demo-shop
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  forProvider:
    module: |
      # A real one has a gitlab_project, and outputs its http_url_to_repo.
      variable "name" {}
      output "url" { value = "https://gitlab.com/acme/${var.name}.git" }
    source: Inline
    vars:
    - key: name
      value: shop
