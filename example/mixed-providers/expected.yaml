---
apiVersion: example.org/v1
kind: Platform
metadata:
  name: demo
spec:
  crossplane:
    resourceRefs:
    - apiVersion: opentofu.m.upbound.io/v1beta1
      kind: ProviderConfig
      name: demo-gitlab-t7vq255dkoa4
      namespace: infra
    - apiVersion: opentofu.m.upbound.io/v1beta1
      kind: Workspace
      name: demo-f7dd675bde26
      namespace: infra
    - apiVersion: protection.crossplane.io/v1beta1
      kind: ClusterUsage
      name: demo-cluster-scoped-lxgpjfpjvexo
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-cluster-config-e2rkrqpni2xu
      namespace: infra
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-config-gitlab-g5vidfpl7l-52jxi43lq4jc
      namespace: crossplane-system
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-config-gitlab-rruulovzgd-5w5g2ng4l7t2
      namespace: crossplane-system
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-config-gitlab-vkgmdcdjqb-tg3kmfvftori
      namespace: infra
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-namespaced-hh7yszki4hdb
      namespace: infra
    - apiVersion: tf.m.upbound.io/v1beta1
      kind: ClusterProviderConfig
      name: demo-gitlab-f7zfb7sv26d5
    - apiVersion: tf.m.upbound.io/v1beta1
      kind: Workspace
      name: demo-7806d4e67246
      namespace: infra
    - apiVersion: tf.upbound.io/v1beta1
      kind: ProviderConfig
      name: demo-gitlab-eqdx7rihueyi
    - apiVersion: tf.upbound.io/v1beta1
      kind: Workspace
      name: demo-1eb357b7d284
    - apiVersion: v1
      kind: Secret
      name: demo-gitlab-nbdq2gst3mvl
      namespace: crossplane-system
    - apiVersion: v1
      kind: Secret
      name: demo-gitlab-npngm3quabx4
      namespace: infra
    - apiVersion: v1
      kind: Secret
      name: demo-gitlab-rschdygfyqtc
      namespace: crossplane-system
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: serves 3 Workspaces
    reason: Available
    status: "True"
    type: GitAccessReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Unready resources: cluster-config, cluster-scoped, and namespaced'
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: tf.m.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: cluster-config
    gitaccess.fn.crossplane.io/credentials: gitlab
    gitaccess.fn.crossplane.io/rewritten: 'module was "https://gitlab.com/acme/network.git":
      wrote it as git::https://, so that git downloads it; added ref=HEAD, as the
      provider fails without a ref'
  generateName: demo-
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-f7zfb7sv26d5
    gitaccess.fn.crossplane.io/state: GQSWO23XVLGB
    gitaccess.fn.crossplane.io/workspace: demo-cluster-config-6qjboqq2hiuf
  name: demo-7806d4e67246
  namespace: infra
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  forProvider:
    module: git::https://gitlab.com/acme/network.git?ref=HEAD
    source: Remote
  providerConfigRef:
    kind: ClusterProviderConfig
    name: demo-gitlab-f7zfb7sv26d5
---
apiVersion: tf.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: cluster-scoped
    gitaccess.fn.crossplane.io/credentials: gitlab
    gitaccess.fn.crossplane.io/rewritten: 'module was "https://gitlab.com/acme/network.git":
      wrote it as git::https://, so that git downloads it; added ref=HEAD, as the
      provider fails without a ref'
  generateName: demo-
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-eqdx7rihueyi
    gitaccess.fn.crossplane.io/state: PLE5J26KIUEF
    gitaccess.fn.crossplane.io/workspace: demo-cluster-scoped-cdlq3tn3j4te
  name: demo-1eb357b7d284
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  forProvider:
    module: git::https://gitlab.com/acme/network.git?ref=HEAD
    source: Remote
  providerConfigRef:
    name: demo-gitlab-eqdx7rihueyi
---
apiVersion: tf.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-config-gitlab-g5vidfpl7lr6
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-eqdx7rihueyi
  name: demo-gitlab-eqdx7rihueyi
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
        secret_suffix     = "default"
        namespace         = "crossplane-system"
        in_cluster_config = true
      }
    }
  credentials:
  - filename: aws-credentials
    secretRef:
      key: credentials
      name: aws
      namespace: crossplane-system
    source: Secret
  - filename: .git-credentials
    secretRef:
      key: .git-credentials
      name: demo-gitlab-rschdygfyqtc
      namespace: crossplane-system
    source: Secret
---
apiVersion: tf.m.upbound.io/v1beta1
kind: ClusterProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-config-gitlab-rruulovzgdbq
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-f7zfb7sv26d5
  name: demo-gitlab-f7zfb7sv26d5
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
        secret_suffix     = "shared"
        namespace         = "crossplane-system"
        in_cluster_config = true
      }
    }
  credentials:
  - filename: aws-credentials
    secretRef:
      key: credentials
      name: aws
      namespace: crossplane-system
    source: Secret
  - filename: .git-credentials
    secretRef:
      key: .git-credentials
      name: demo-gitlab-nbdq2gst3mvl
      namespace: crossplane-system
    source: Secret
---
apiVersion: opentofu.m.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-config-gitlab-vkgmdcdjqbws
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-t7vq255dkoa4
  name: demo-gitlab-t7vq255dkoa4
  namespace: infra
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
        secret_suffix     = "infra"
        namespace         = "crossplane-system"
        in_cluster_config = true
      }
    }
  credentials:
  - filename: aws-credentials
    secretRef:
      key: credentials
      name: aws
      namespace: infra
    source: Secret
  - filename: .git-credentials
    secretRef:
      key: .git-credentials
      name: demo-gitlab-npngm3quabx4
      namespace: infra
    source: Secret
---
apiVersion: v1
data:
  .git-credentials: aHR0cHM6Ly9vYXV0aDI6ZXhhbXBsZS10b2tlbiUyRndpdGglNDBvZGQlM0FjaGFyc0BnaXRsYWIuY29tCg==
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-files-gitlab-aq2auoopclem
    gitaccess.fn.crossplane.io/slots: .git-credentials https://gitlab.com source 7O345EZPJSOW
      gitlab
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-eqdx7rihueyi
  name: demo-gitlab-rschdygfyqtc
  namespace: crossplane-system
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
  .git-credentials: aHR0cHM6Ly9vYXV0aDI6ZXhhbXBsZS10b2tlbiUyRndpdGglNDBvZGQlM0FjaGFyc0BnaXRsYWIuY29tCg==
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-files-gitlab-gj64cq52uykn
    gitaccess.fn.crossplane.io/slots: .git-credentials https://gitlab.com source 7O345EZPJSOW
      gitlab
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-t7vq255dkoa4
  name: demo-gitlab-npngm3quabx4
  namespace: infra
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
  .git-credentials: aHR0cHM6Ly9vYXV0aDI6ZXhhbXBsZS10b2tlbiUyRndpdGglNDBvZGQlM0FjaGFyc0BnaXRsYWIuY29tCg==
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-files-gitlab-wbcrbhe2a5wm
    gitaccess.fn.crossplane.io/slots: .git-credentials https://gitlab.com source 7O345EZPJSOW
      gitlab
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-f7zfb7sv26d5
  name: demo-gitlab-nbdq2gst3mvl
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
    crossplane.io/composition-resource-name: gitaccess-usage-cluster-config-nwwqk2vcbt5z
    gitaccess.fn.crossplane.io/origin: cluster-config
    gitaccess.fn.crossplane.io/workspace-resource: cluster-config
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-f7zfb7sv26d5
  name: demo-cluster-config-e2rkrqpni2xu
  namespace: infra
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  by:
    apiVersion: tf.m.upbound.io/v1beta1
    kind: Workspace
    resourceSelector:
      matchControllerRef: true
      matchLabels:
        gitaccess.fn.crossplane.io/workspace: demo-cluster-config-6qjboqq2hiuf
  of:
    apiVersion: tf.m.upbound.io/v1beta1
    kind: ClusterProviderConfig
    resourceRef:
      name: demo-gitlab-f7zfb7sv26d5
      namespace: ""
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: ClusterUsage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-cluster-scoped-wkp7bqsabb7v
    gitaccess.fn.crossplane.io/origin: cluster-scoped
    gitaccess.fn.crossplane.io/workspace-resource: cluster-scoped
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-eqdx7rihueyi
  name: demo-cluster-scoped-lxgpjfpjvexo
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
    resourceSelector:
      matchControllerRef: true
      matchLabels:
        gitaccess.fn.crossplane.io/workspace: demo-cluster-scoped-cdlq3tn3j4te
  of:
    apiVersion: tf.upbound.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: demo-gitlab-eqdx7rihueyi
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-config-gitlab-g5vidfpl7l-zfe7uuspwo5d
    gitaccess.fn.crossplane.io/origin: gitaccess-config-gitlab-g5vidfpl7lr6
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-eqdx7rihueyi
  name: demo-config-gitlab-g5vidfpl7l-52jxi43lq4jc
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
      name: demo-gitlab-eqdx7rihueyi
  of:
    apiVersion: v1
    kind: Secret
    resourceRef:
      name: demo-gitlab-rschdygfyqtc
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-config-gitlab-rruulovzgd-jkjrrbhv34vc
    gitaccess.fn.crossplane.io/origin: gitaccess-config-gitlab-rruulovzgdbq
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-f7zfb7sv26d5
  name: demo-config-gitlab-rruulovzgd-5w5g2ng4l7t2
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
    apiVersion: tf.m.upbound.io/v1beta1
    kind: ClusterProviderConfig
    resourceRef:
      name: demo-gitlab-f7zfb7sv26d5
  of:
    apiVersion: v1
    kind: Secret
    resourceRef:
      name: demo-gitlab-nbdq2gst3mvl
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-config-gitlab-vkgmdcdjqb-6ionolqdidfq
    gitaccess.fn.crossplane.io/origin: gitaccess-config-gitlab-vkgmdcdjqbws
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-t7vq255dkoa4
  name: demo-config-gitlab-vkgmdcdjqb-tg3kmfvftori
  namespace: infra
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  by:
    apiVersion: opentofu.m.upbound.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: demo-gitlab-t7vq255dkoa4
  of:
    apiVersion: v1
    kind: Secret
    resourceRef:
      name: demo-gitlab-npngm3quabx4
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-namespaced-h2xnltfyu3zl
    gitaccess.fn.crossplane.io/origin: namespaced
    gitaccess.fn.crossplane.io/workspace-resource: namespaced
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-t7vq255dkoa4
  name: demo-namespaced-hh7yszki4hdb
  namespace: infra
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  by:
    apiVersion: opentofu.m.upbound.io/v1beta1
    kind: Workspace
    resourceSelector:
      matchControllerRef: true
      matchLabels:
        gitaccess.fn.crossplane.io/workspace: demo-namespaced-hfqnuoemla2b
  of:
    apiVersion: opentofu.m.upbound.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: demo-gitlab-t7vq255dkoa4
  replayDeletion: true
---
apiVersion: opentofu.m.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: namespaced
    gitaccess.fn.crossplane.io/credentials: gitlab
    gitaccess.fn.crossplane.io/rewritten: 'module was "https://gitlab.com/acme/network.git":
      wrote it as git::https://, so that git downloads it; added ref=HEAD, as the
      provider fails without a ref'
  generateName: demo-
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-t7vq255dkoa4
    gitaccess.fn.crossplane.io/state: SAKM2SHR6NUU
    gitaccess.fn.crossplane.io/workspace: demo-namespaced-hfqnuoemla2b
  name: demo-f7dd675bde26
  namespace: infra
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  forProvider:
    module: git::https://gitlab.com/acme/network.git?ref=HEAD
    source: Remote
  providerConfigRef:
    kind: ProviderConfig
    name: demo-gitlab-t7vq255dkoa4
