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
      name: apps
      namespace: argocd
    - apiVersion: protection.crossplane.io/v1beta1
      kind: ClusterUsage
      name: demo-network-keae2bsh3hfv
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-config-gitlab-g5vidfpl7l-52jxi43lq4jc
      namespace: crossplane-system
    - apiVersion: tf.upbound.io/v1beta1
      kind: ProviderConfig
      name: demo-gitlab-eqdx7rihueyi
    - apiVersion: tf.upbound.io/v1beta1
      kind: Workspace
      name: demo-cc4617d494e9
    - apiVersion: v1
      kind: Secret
      name: demo-apps-aqwcwqmncoct
      namespace: argocd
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
    message: serves 1 Workspace, 1 repository Secret, 1 Application
    reason: Available
    status: "True"
    type: GitAccessReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Unready resources: network'
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    crossplane.io/composition-resource-name: apps
  labels:
    crossplane.io/composite: demo
  name: apps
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
    namespace: apps
    server: https://kubernetes.default.svc
  project: default
  source:
    path: k8s
    repoURL: https://gitlab.com/acme/apps
  syncPolicy:
    automated: {}
    syncOptions:
    - CreateNamespace=true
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
  password: ZXhhbXBsZS10b2tlbi93aXRoQG9kZDpjaGFycw==
  type: Z2l0
  url: aHR0cHM6Ly9naXRsYWIuY29tL2FjbWUvYXBwcy5naXQ=
  username: b2F1dGgy
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-apps-noejugsdx4rj
    gitaccess.fn.crossplane.io/credentials: gitlab
    gitaccess.fn.crossplane.io/from: 7O345EZPJSOW
    gitaccess.fn.crossplane.io/origin: url
  labels:
    argocd.argoproj.io/secret-type: repository
    crossplane.io/composite: demo
  name: demo-apps-aqwcwqmncoct
  namespace: argocd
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
kind: ClusterUsage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-network-ipunelkkiubo
    gitaccess.fn.crossplane.io/origin: network
    gitaccess.fn.crossplane.io/workspace-resource: network
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-eqdx7rihueyi
  name: demo-network-keae2bsh3hfv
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
        gitaccess.fn.crossplane.io/workspace: demo-network-n6mh7uga6b2l
  of:
    apiVersion: tf.upbound.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: demo-gitlab-eqdx7rihueyi
  replayDeletion: true
---
apiVersion: tf.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: network
    gitaccess.fn.crossplane.io/credentials: gitlab
    gitaccess.fn.crossplane.io/rewritten: 'module was "https://gitlab.com/acme/network.git":
      wrote it as git::https://, so that git downloads it; added ref=HEAD, as the
      provider fails without a ref'
  generateName: demo-
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-eqdx7rihueyi
    gitaccess.fn.crossplane.io/state: PLE5J26KIUEF
    gitaccess.fn.crossplane.io/workspace: demo-network-n6mh7uga6b2l
  name: demo-cc4617d494e9
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  forProvider:
    env:
    - name: GIT_CONFIG_COUNT
      value: "8"
    - name: GIT_CONFIG_KEY_0
      value: credential.https://gitlab.com.helper
    - name: GIT_CONFIG_VALUE_0
      value: ""
    - name: GIT_CONFIG_KEY_1
      value: credential.https://gitlab.com/acme.helper
    - name: GIT_CONFIG_VALUE_1
      value: '!f() { [ "$1" = get ] && echo ''url=https://gitlab.com'' | GIT_CONFIG_COUNT=0
        GIT_TERMINAL_PROMPT=0 git credential fill | grep -E ''^(username|password)='';
        }; f'
    - name: GIT_CONFIG_KEY_2
      value: credential.https://gitlab.com/acme.git.helper
    - name: GIT_CONFIG_VALUE_2
      value: '!f() { [ "$1" = get ] && echo ''url=https://gitlab.com'' | GIT_CONFIG_COUNT=0
        GIT_TERMINAL_PROMPT=0 git credential fill | grep -E ''^(username|password)='';
        }; f'
    - name: GIT_CONFIG_KEY_3
      value: url.https://gitlab.com/acme/.insteadOf
    - name: GIT_CONFIG_VALUE_3
      value: ssh://git@gitlab.com/acme/
    - name: GIT_CONFIG_KEY_4
      value: url.https://gitlab.com/acme/.insteadOf
    - name: GIT_CONFIG_VALUE_4
      value: ssh://gitlab.com/acme/
    - name: GIT_CONFIG_KEY_5
      value: url.https://gitlab.com/acme/.insteadOf
    - name: GIT_CONFIG_VALUE_5
      value: git@gitlab.com:acme/
    - name: GIT_CONFIG_KEY_6
      value: url.https://gitlab.com/acme/.insteadOf
    - name: GIT_CONFIG_VALUE_6
      value: ssh://git@gitlab.com:22/acme/
    - name: GIT_CONFIG_KEY_7
      value: url.https://gitlab.com/acme/.insteadOf
    - name: GIT_CONFIG_VALUE_7
      value: ssh://gitlab.com:22/acme/
    module: git::https://gitlab.com/acme/network.git?ref=HEAD
    source: Remote
  providerConfigRef:
    name: demo-gitlab-eqdx7rihueyi
