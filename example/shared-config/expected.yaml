---
apiVersion: example.org/v1
kind: SharedGitConfig
metadata:
  name: git-acme
spec:
  crossplane:
    resourceRefs:
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: git-acme-shared-git-acme-6hz45h5z-cmnydeb4o54o
      namespace: crossplane-system
    - apiVersion: tf.m.upbound.io/v1beta1
      kind: ClusterProviderConfig
      name: git-acme
    - apiVersion: v1
      kind: Secret
      name: git-acme-git-acme-5cwijxnog36d
      namespace: crossplane-system
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: serves 1 shared config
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
  .git-credentials: aHR0cHM6Ly9vYXV0aDI6ZXhhbXBsZS10b2tlbkBnaXRsYWIuY29tCg==
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-files-git-acme-6hz45h5zpog3
    gitaccess.fn.crossplane.io/slots: .git-credentials https://gitlab.com nested E6ATI4TGVIYA.GYJLLML5OJHA
      git
  labels:
    crossplane.io/composite: git-acme
    gitaccess.fn.crossplane.io/provider-config: git-acme
  name: git-acme-git-acme-5cwijxnog36d
  namespace: crossplane-system
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: SharedGitConfig
    name: git-acme
    uid: 3eddda30-0bd4-50c2-bb24-0f3e0761d4b6
---
apiVersion: tf.m.upbound.io/v1beta1
kind: ClusterProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-shared-git-acme-6hz45h5zpog3
    gitaccess.fn.crossplane.io/allowed-namespaces: '*'
    gitaccess.fn.crossplane.io/origin: TVYCXIDEFLUN
    gitaccess.fn.crossplane.io/scopes: https://gitlab.com/acme/
  labels:
    crossplane.io/composite: git-acme
    gitaccess.fn.crossplane.io/copy-of: default
    gitaccess.fn.crossplane.io/provider-config: git-acme
  name: git-acme
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: SharedGitConfig
    name: git-acme
    uid: 3eddda30-0bd4-50c2-bb24-0f3e0761d4b6
spec:
  configuration: |
    terraform {
      backend "kubernetes" {
        secret_suffix     = "default"
        namespace         = "crossplane-system"
        in_cluster_config = true
      }
    }
  credentials:
  - filename: .git-credentials
    secretRef:
      key: .git-credentials
      name: git-acme-git-acme-5cwijxnog36d
      namespace: crossplane-system
    source: Secret
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-shared-git-acme-6hz45h5z-5grwncd4zz6d
    gitaccess.fn.crossplane.io/origin: gitaccess-shared-git-acme-6hz45h5zpog3
  labels:
    crossplane.io/composite: git-acme
    gitaccess.fn.crossplane.io/provider-config: git-acme
  name: git-acme-shared-git-acme-6hz45h5z-cmnydeb4o54o
  namespace: crossplane-system
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: SharedGitConfig
    name: git-acme
    uid: 3eddda30-0bd4-50c2-bb24-0f3e0761d4b6
spec:
  by:
    apiVersion: tf.m.upbound.io/v1beta1
    kind: ClusterProviderConfig
    resourceRef:
      name: git-acme
  of:
    apiVersion: v1
    kind: Secret
    resourceRef:
      name: git-acme-git-acme-5cwijxnog36d
  replayDeletion: true
