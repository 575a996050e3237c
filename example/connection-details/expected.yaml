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
      name: demo-access-token-cp7qhxje4t2l
    - apiVersion: protection.crossplane.io/v1beta1
      kind: ClusterUsage
      name: demo-config-minted-n52zuygvs6-dchkckb3nko2
    - apiVersion: protection.crossplane.io/v1beta1
      kind: ClusterUsage
      name: demo-network-p2a54ueadlem
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-config-minted-n52zuygvs6-hzxl7eso6d34
      namespace: crossplane-system
    - apiVersion: tf.upbound.io/v1beta1
      kind: ProviderConfig
      name: demo-git-hs3xuxpvzfv6
    - apiVersion: tf.upbound.io/v1beta1
      kind: ProviderConfig
      name: demo-minted-lhe3cvad5dfk
    - apiVersion: tf.upbound.io/v1beta1
      kind: Workspace
      name: demo-7f3758e9e100
    - apiVersion: tf.upbound.io/v1beta1
      kind: Workspace
      name: demo-cc4617d494e9
    - apiVersion: v1
      kind: Secret
      name: demo-minted-oj6hzgktvk43
      namespace: crossplane-system
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: serves 2 Workspaces
    reason: Available
    status: "True"
    type: GitAccessReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Unready resources: access-token, network'
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: tf.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: access-token
  generateName: demo-
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-git-hs3xuxpvzfv6
    gitaccess.fn.crossplane.io/state: KKC6KPGAMJL2
    gitaccess.fn.crossplane.io/workspace: demo-access-token-mtwcat66kk7z
  name: demo-7f3758e9e100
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
      # A real one has a gitlab_group_access_token, and outputs its token.
      output "token" {
        value     = file("/run/example/token")
        sensitive = true
      }
    source: Inline
  providerConfigRef:
    name: demo-git-hs3xuxpvzfv6
  writeConnectionSecretToRef:
    name: minted
    namespace: crossplane-system
---
apiVersion: tf.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-config-git-56uxwulmyt7s
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-git-hs3xuxpvzfv6
  name: demo-git-hs3xuxpvzfv6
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
    crossplane.io/composition-resource-name: gitaccess-config-minted-n52zuygvs6pm
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-minted-lhe3cvad5dfk
  name: demo-minted-lhe3cvad5dfk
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
      name: demo-minted-oj6hzgktvk43
      namespace: crossplane-system
    source: Secret
---
apiVersion: v1
data:
  .git-credentials: aHR0cHM6Ly9kZXBsb3k6ZXhhbXBsZS1taW50ZWQtdG9rZW5AZ2l0bGFiLmNvbQo=
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-files-minted-a6ylekr4vsda
    gitaccess.fn.crossplane.io/slots: .git-credentials https://gitlab.com nested ARPFQY5YIWGD
      minted
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-minted-lhe3cvad5dfk
  name: demo-minted-oj6hzgktvk43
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
    crossplane.io/composition-resource-name: gitaccess-usage-access-token-uhyobtx2thkz
    gitaccess.fn.crossplane.io/origin: access-token
    gitaccess.fn.crossplane.io/workspace-resource: access-token
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-git-hs3xuxpvzfv6
  name: demo-access-token-cp7qhxje4t2l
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
        gitaccess.fn.crossplane.io/workspace: demo-access-token-mtwcat66kk7z
  of:
    apiVersion: tf.upbound.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: demo-git-hs3xuxpvzfv6
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-config-minted-n52zuygvs6-d2sxg7nmcqzu
    gitaccess.fn.crossplane.io/origin: gitaccess-config-minted-n52zuygvs6pm
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-minted-lhe3cvad5dfk
  name: demo-config-minted-n52zuygvs6-hzxl7eso6d34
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
      name: demo-minted-lhe3cvad5dfk
  of:
    apiVersion: v1
    kind: Secret
    resourceRef:
      name: demo-minted-oj6hzgktvk43
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: ClusterUsage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-config-minted-n52zuygvs6-p2f3qrxhlo7w
    gitaccess.fn.crossplane.io/origin: gitaccess-config-minted-n52zuygvs6pm
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-minted-lhe3cvad5dfk
  name: demo-config-minted-n52zuygvs6-dchkckb3nko2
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
      name: demo-minted-lhe3cvad5dfk
  of:
    apiVersion: tf.upbound.io/v1beta1
    kind: Workspace
    resourceRef:
      name: demo-7f3758e9e100
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: ClusterUsage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-network-ahr4edivl4ch
    gitaccess.fn.crossplane.io/origin: network
    gitaccess.fn.crossplane.io/workspace-resource: network
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-minted-lhe3cvad5dfk
  name: demo-network-p2a54ueadlem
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
      name: demo-minted-lhe3cvad5dfk
  replayDeletion: true
---
apiVersion: tf.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: network
    gitaccess.fn.crossplane.io/credentials: minted
    gitaccess.fn.crossplane.io/rewritten: 'module was "https://gitlab.com/acme/network.git":
      wrote it as git::https://, so that git downloads it; added ref=HEAD, as the
      provider fails without a ref'
  generateName: demo-
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-minted-lhe3cvad5dfk
    gitaccess.fn.crossplane.io/state: KKC6KPGAMJL2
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
    name: demo-minted-lhe3cvad5dfk
