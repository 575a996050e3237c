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
      name: demo-browser-lygezac35bdh
    - apiVersion: protection.crossplane.io/v1beta1
      kind: ClusterUsage
      name: demo-clone-button-2gh5docnkae5
    - apiVersion: protection.crossplane.io/v1beta1
      kind: ClusterUsage
      name: demo-misplaced-ref-33xcbqsch6ri
    - apiVersion: protection.crossplane.io/v1beta1
      kind: ClusterUsage
      name: demo-public-cqd6qgxr2jao
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-config-gitlab-67o65zoiqy-h34lvmkjrgyq
      namespace: crossplane-system
    - apiVersion: tf.upbound.io/v1beta1
      kind: ProviderConfig
      name: demo-git-5xsa6tvd4yt6
    - apiVersion: tf.upbound.io/v1beta1
      kind: ProviderConfig
      name: demo-gitlab-aujra2vm6e7j
    - apiVersion: tf.upbound.io/v1beta1
      kind: Workspace
      name: demo-35b51d828991
    - apiVersion: tf.upbound.io/v1beta1
      kind: Workspace
      name: demo-6d74f520cfec
    - apiVersion: tf.upbound.io/v1beta1
      kind: Workspace
      name: demo-d0c5381c5f00
    - apiVersion: tf.upbound.io/v1beta1
      kind: Workspace
      name: demo-d2da00cb5870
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
    message: serves 4 Workspaces
    reason: Available
    status: "True"
    type: GitAccessReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Unready resources: browser, clone-button, misplaced-ref, and 1 more'
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: tf.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: browser
    gitaccess.fn.crossplane.io/credentials: gitlab
    gitaccess.fn.crossplane.io/rewritten: 'module was "https://gitlab.com/acme/infra/modules/-/tree/v1.2.0/vpc?ref_type=***":
      read the repository, ref and directory from a browser address; dropped the browser''s
      parameter ref_type; wrote it as git::https://, so that git downloads it; if
      the module calls others with ../, drop the //vpc and set entrypoint to it'
  generateName: demo-
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-aujra2vm6e7j
    gitaccess.fn.crossplane.io/state: KKC6KPGAMJL2
    gitaccess.fn.crossplane.io/workspace: demo-browser-g5gg7mfaxxm4
  name: demo-35b51d828991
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
    module: git::https://gitlab.com/acme/infra/modules.git//vpc?ref=v1.2.0
    source: Remote
  providerConfigRef:
    name: demo-gitlab-aujra2vm6e7j
---
apiVersion: tf.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: clone-button
    gitaccess.fn.crossplane.io/credentials: gitlab
    gitaccess.fn.crossplane.io/rewritten: 'module was "git@gitlab.com:acme/network.git":
      wrote it as git::ssh://, so that git downloads it; added ref=HEAD, as the provider
      fails without a ref; switched to HTTPS, as a token is in scope'
  generateName: demo-
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-aujra2vm6e7j
    gitaccess.fn.crossplane.io/state: KKC6KPGAMJL2
    gitaccess.fn.crossplane.io/workspace: demo-clone-button-ce5xbfjvh4u5
  name: demo-6d74f520cfec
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
    name: demo-gitlab-aujra2vm6e7j
---
apiVersion: tf.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-config-git-s3yjslpzmvav
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-git-5xsa6tvd4yt6
  name: demo-git-5xsa6tvd4yt6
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
    source: None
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
kind: ClusterUsage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-browser-ksyrxt5a66im
    gitaccess.fn.crossplane.io/origin: browser
    gitaccess.fn.crossplane.io/workspace-resource: browser
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-aujra2vm6e7j
  name: demo-browser-lygezac35bdh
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
        gitaccess.fn.crossplane.io/workspace: demo-browser-g5gg7mfaxxm4
  of:
    apiVersion: tf.upbound.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: demo-gitlab-aujra2vm6e7j
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: ClusterUsage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-clone-button-tgqx6yjcerlh
    gitaccess.fn.crossplane.io/origin: clone-button
    gitaccess.fn.crossplane.io/workspace-resource: clone-button
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-aujra2vm6e7j
  name: demo-clone-button-2gh5docnkae5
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
        gitaccess.fn.crossplane.io/workspace: demo-clone-button-ce5xbfjvh4u5
  of:
    apiVersion: tf.upbound.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: demo-gitlab-aujra2vm6e7j
  replayDeletion: true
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
kind: ClusterUsage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-misplaced-ref-4k7bjemrfih5
    gitaccess.fn.crossplane.io/origin: misplaced-ref
    gitaccess.fn.crossplane.io/workspace-resource: misplaced-ref
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-aujra2vm6e7j
  name: demo-misplaced-ref-33xcbqsch6ri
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
        gitaccess.fn.crossplane.io/workspace: demo-misplaced-ref-rwyhkbfi54go
  of:
    apiVersion: tf.upbound.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: demo-gitlab-aujra2vm6e7j
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: ClusterUsage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-public-titqoxszpyyx
    gitaccess.fn.crossplane.io/origin: public
    gitaccess.fn.crossplane.io/workspace-resource: public
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-git-5xsa6tvd4yt6
  name: demo-public-cqd6qgxr2jao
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
        gitaccess.fn.crossplane.io/workspace: demo-public-4aikga3uedsb
  of:
    apiVersion: tf.upbound.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: demo-git-5xsa6tvd4yt6
  replayDeletion: true
---
apiVersion: tf.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: misplaced-ref
    gitaccess.fn.crossplane.io/credentials: gitlab
    gitaccess.fn.crossplane.io/rewritten: 'module was "git::https://gitlab.com/acme/infra.git?ref=v1.2.0//dns":
      moved the subdirectory before the ?'
  generateName: demo-
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-aujra2vm6e7j
    gitaccess.fn.crossplane.io/state: KKC6KPGAMJL2
    gitaccess.fn.crossplane.io/workspace: demo-misplaced-ref-rwyhkbfi54go
  name: demo-d2da00cb5870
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
    module: git::https://gitlab.com/acme/infra.git//dns?ref=v1.2.0
    source: Remote
  providerConfigRef:
    name: demo-gitlab-aujra2vm6e7j
---
apiVersion: tf.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: public
    gitaccess.fn.crossplane.io/rewritten: 'module was "github.com/example/modules/queue?ref=v2.0.0":
      put // between the repository and the directory; wrote it as git::https://,
      so that git downloads it; added .git'
  generateName: demo-
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-git-5xsa6tvd4yt6
    gitaccess.fn.crossplane.io/state: KKC6KPGAMJL2
    gitaccess.fn.crossplane.io/workspace: demo-public-4aikga3uedsb
  name: demo-d0c5381c5f00
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  forProvider:
    module: git::https://github.com/example/modules.git//queue?ref=v2.0.0
    source: Remote
  providerConfigRef:
    name: demo-git-5xsa6tvd4yt6
