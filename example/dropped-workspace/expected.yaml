---
apiVersion: example.org/v1
kind: Platform
metadata:
  name: demo
spec:
  crossplane:
    resourceRefs:
    - apiVersion: protection.crossplane.io/v1beta1
      kind: ClusterUsage
      name: demo-network-brkldiacf7c5
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-config-gitlab-67o65zoiqy-h34lvmkjrgyq
      namespace: crossplane-system
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-network-tjfjpsxx77y2
      namespace: crossplane-system
    - apiVersion: tf.upbound.io/v1beta1
      kind: ProviderConfig
      name: demo-gitlab-aujra2vm6e7j
    - apiVersion: v1
      kind: Secret
      name: demo-gitlab-x4snglvosrrz
      namespace: crossplane-system
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: |-
      serves nothing
      terraform: no earlier step composes a Workspace; put this step after the one that does [Unmatched]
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
apiVersion: tf.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-config-gitlab-67o65zoiqyla
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-aujra2vm6e7j
  name: demo-gitlab-aujra2vm6e7j
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  configuration: |
    terraform {
      backend "kubernetes" {
        secret_suffix     = "demo-otjdk235zxpp-state"
        namespace         = "crossplane-system"
        in_cluster_config = true
      }
    }
  credentials:
  - filename: .git-credentials
    secretRef:
      key: .git-credentials
      name: demo-gitlab-x4snglvosrrz
      namespace: crossplane-system
    source: Secret
---
apiVersion: v1
data:
  .git-credentials: aHR0cHM6Ly9vYXV0aDI6ZXhhbXBsZS10b2tlbiUyRndpdGglNDBvZGQlM0FjaGFyc0BnaXRsYWIuY29tCg==
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-files-gitlab-olkvxu3bnvux
    gitaccess.fn.crossplane.io/slots: .git-credentials https://gitlab.com source 7O345EZPJSOW
      gitlab
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-aujra2vm6e7j
  name: demo-gitlab-x4snglvosrrz
  namespace: crossplane-system
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-config-gitlab-67o65zoiqy-zhx56ebb3eyp
    gitaccess.fn.crossplane.io/origin: gitaccess-config-gitlab-67o65zoiqyla
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-aujra2vm6e7j
  name: demo-config-gitlab-67o65zoiqy-h34lvmkjrgyq
  namespace: crossplane-system
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  by:
    apiVersion: tf.upbound.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: demo-gitlab-aujra2vm6e7j
  of:
    apiVersion: v1
    kind: Secret
    resourceRef:
      name: demo-gitlab-x4snglvosrrz
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-network-dxzy2gxmww7s
    gitaccess.fn.crossplane.io/workspace-resource: network
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-aujra2vm6e7j
  name: demo-network-tjfjpsxx77y2
  namespace: crossplane-system
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  by:
    apiVersion: tf.upbound.io/v1beta1
    kind: Workspace
    resourceRef:
      name: demo-network
  of:
    apiVersion: v1
    kind: Secret
    resourceRef:
      name: demo-gitlab-x4snglvosrrz
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: ClusterUsage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-network-ggidxuefukmk
    gitaccess.fn.crossplane.io/workspace-resource: network
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-aujra2vm6e7j
  name: demo-network-brkldiacf7c5
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  by:
    apiVersion: tf.upbound.io/v1beta1
    kind: Workspace
    resourceRef:
      name: demo-network
  of:
    apiVersion: tf.upbound.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: demo-gitlab-aujra2vm6e7j
  replayDeletion: true
