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
      name: demo-network-62lreucmjcro
    - apiVersion: protection.crossplane.io/v1beta1
      kind: ClusterUsage
      name: demo-queue-5diixcgh2ini
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-config-infra-djuyx2ydpbv-gcnrcy4i5c4r
      namespace: crossplane-system
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-config-modules-owoaxsqlz-qsuzxvvhohng
      namespace: crossplane-system
    - apiVersion: tf.upbound.io/v1beta1
      kind: ProviderConfig
      name: demo-infra-kawqxlfth7zy
    - apiVersion: tf.upbound.io/v1beta1
      kind: ProviderConfig
      name: demo-modules-6qkk4pbx3huf
    - apiVersion: tf.upbound.io/v1beta1
      kind: Workspace
      name: demo-551170734a42
    - apiVersion: tf.upbound.io/v1beta1
      kind: Workspace
      name: demo-cc4617d494e9
    - apiVersion: v1
      kind: Secret
      name: demo-infra-anusteifyos2
      namespace: crossplane-system
    - apiVersion: v1
      kind: Secret
      name: demo-modules-ho6yyb4km4dg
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
    message: 'Unready resources: network, queue'
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: tf.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-config-infra-djuyx2ydpbvk
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-infra-kawqxlfth7zy
  name: demo-infra-kawqxlfth7zy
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
      name: demo-infra-anusteifyos2
      namespace: crossplane-system
    source: Secret
---
apiVersion: tf.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-config-modules-owoaxsqlzcja
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-modules-6qkk4pbx3huf
  name: demo-modules-6qkk4pbx3huf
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
      name: demo-modules-ho6yyb4km4dg
      namespace: crossplane-system
    source: Secret
---
apiVersion: v1
data:
  .git-credentials: aHR0cHM6Ly9vYXV0aDI6ZXhhbXBsZS1pbmZyYS10b2tlbkBnaXRsYWIuY29tCg==
  GIT_ACCESS_PASSWORD_2JPIBBOQD3X4: ZXhhbXBsZS1tb2R1bGVzLXRva2Vu
  GIT_ACCESS_PASSWORD_KUEEBKYW6423: ZXhhbXBsZS1pbmZyYS10b2tlbg==
  GIT_ACCESS_USERNAME_2JPIBBOQD3X4: ZGVwbG95
  GIT_ACCESS_USERNAME_KUEEBKYW6423: b2F1dGgy
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-files-infra-pwhk6o3rjmcj
    gitaccess.fn.crossplane.io/slots: |-
      .git-credentials https://gitlab.com source 2DDLJUG5UEVX infra
      GIT_ACCESS_USERNAME_KUEEBKYW6423 https://gitlab.com source 2DDLJUG5UEVX infra
      GIT_ACCESS_PASSWORD_KUEEBKYW6423 https://gitlab.com source 2DDLJUG5UEVX infra
      GIT_ACCESS_USERNAME_2JPIBBOQD3X4 https://gitlab.com nested KQJKCJQKK7PI modules
      GIT_ACCESS_PASSWORD_2JPIBBOQD3X4 https://gitlab.com nested KQJKCJQKK7PI modules
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-infra-kawqxlfth7zy
  name: demo-infra-anusteifyos2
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
  .git-credentials: aHR0cHM6Ly9kZXBsb3k6ZXhhbXBsZS1tb2R1bGVzLXRva2VuQGdpdGxhYi5jb20K
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-files-modules-3ceahssprqtk
    gitaccess.fn.crossplane.io/slots: .git-credentials https://gitlab.com nested KQJKCJQKK7PI
      modules
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-modules-6qkk4pbx3huf
  name: demo-modules-ho6yyb4km4dg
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
    crossplane.io/composition-resource-name: gitaccess-usage-config-infra-djuyx2ydpbv-ablcnbap6n4q
    gitaccess.fn.crossplane.io/origin: gitaccess-config-infra-djuyx2ydpbvk
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-infra-kawqxlfth7zy
  name: demo-config-infra-djuyx2ydpbv-gcnrcy4i5c4r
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
      name: demo-infra-kawqxlfth7zy
  of:
    apiVersion: v1
    kind: Secret
    resourceRef:
      name: demo-infra-anusteifyos2
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-config-modules-owoaxsqlz-krvi6knu74xh
    gitaccess.fn.crossplane.io/origin: gitaccess-config-modules-owoaxsqlzcja
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-modules-6qkk4pbx3huf
  name: demo-config-modules-owoaxsqlz-qsuzxvvhohng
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
      name: demo-modules-6qkk4pbx3huf
  of:
    apiVersion: v1
    kind: Secret
    resourceRef:
      name: demo-modules-ho6yyb4km4dg
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: ClusterUsage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-network-6hcaw2dbfl6t
    gitaccess.fn.crossplane.io/origin: network
    gitaccess.fn.crossplane.io/workspace-resource: network
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-infra-kawqxlfth7zy
  name: demo-network-62lreucmjcro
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
      name: demo-infra-kawqxlfth7zy
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: ClusterUsage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-queue-zh3wbqw5wzye
    gitaccess.fn.crossplane.io/origin: queue
    gitaccess.fn.crossplane.io/workspace-resource: queue
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-modules-6qkk4pbx3huf
  name: demo-queue-5diixcgh2ini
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
        gitaccess.fn.crossplane.io/workspace: demo-queue-vnv7avqgsjvc
  of:
    apiVersion: tf.upbound.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: demo-modules-6qkk4pbx3huf
  replayDeletion: true
---
apiVersion: tf.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: network
    gitaccess.fn.crossplane.io/credentials: infra,modules
    gitaccess.fn.crossplane.io/rewritten: 'module was "https://gitlab.com/acme/infra/network.git?ref=v1":
      wrote it as git::https://, so that git downloads it'
  generateName: demo-
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-infra-kawqxlfth7zy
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
      value: "19"
    - name: GIT_CONFIG_KEY_0
      value: credential.https://gitlab.com.helper
    - name: GIT_CONFIG_VALUE_0
      value: ""
    - name: GIT_CONFIG_KEY_1
      value: credential.https://gitlab.com/acme/infra.helper
    - name: GIT_CONFIG_VALUE_1
      value: ""
    - name: GIT_CONFIG_KEY_2
      value: credential.https://gitlab.com/acme/infra.helper
    - name: GIT_CONFIG_VALUE_2
      value: '!f() { if [ "$1" = get ]; then printf ''username=%s\npassword=%s\n''
        "$GIT_ACCESS_USERNAME_KUEEBKYW6423" "$GIT_ACCESS_PASSWORD_KUEEBKYW6423"; fi;
        }; f'
    - name: GIT_CONFIG_KEY_3
      value: credential.https://gitlab.com/acme/infra.git.helper
    - name: GIT_CONFIG_VALUE_3
      value: ""
    - name: GIT_CONFIG_KEY_4
      value: credential.https://gitlab.com/acme/infra.git.helper
    - name: GIT_CONFIG_VALUE_4
      value: '!f() { if [ "$1" = get ]; then printf ''username=%s\npassword=%s\n''
        "$GIT_ACCESS_USERNAME_KUEEBKYW6423" "$GIT_ACCESS_PASSWORD_KUEEBKYW6423"; fi;
        }; f'
    - name: GIT_CONFIG_KEY_5
      value: credential.https://gitlab.com/acme/modules.helper
    - name: GIT_CONFIG_VALUE_5
      value: ""
    - name: GIT_CONFIG_KEY_6
      value: credential.https://gitlab.com/acme/modules.helper
    - name: GIT_CONFIG_VALUE_6
      value: '!f() { if [ "$1" = get ]; then printf ''username=%s\npassword=%s\n''
        "$GIT_ACCESS_USERNAME_2JPIBBOQD3X4" "$GIT_ACCESS_PASSWORD_2JPIBBOQD3X4"; fi;
        }; f'
    - name: GIT_CONFIG_KEY_7
      value: credential.https://gitlab.com/acme/modules.git.helper
    - name: GIT_CONFIG_VALUE_7
      value: ""
    - name: GIT_CONFIG_KEY_8
      value: credential.https://gitlab.com/acme/modules.git.helper
    - name: GIT_CONFIG_VALUE_8
      value: '!f() { if [ "$1" = get ]; then printf ''username=%s\npassword=%s\n''
        "$GIT_ACCESS_USERNAME_2JPIBBOQD3X4" "$GIT_ACCESS_PASSWORD_2JPIBBOQD3X4"; fi;
        }; f'
    - name: GIT_CONFIG_KEY_9
      value: url.https://gitlab.com/acme/infra/.insteadOf
    - name: GIT_CONFIG_VALUE_9
      value: ssh://git@gitlab.com/acme/infra/
    - name: GIT_CONFIG_KEY_10
      value: url.https://gitlab.com/acme/infra/.insteadOf
    - name: GIT_CONFIG_VALUE_10
      value: ssh://gitlab.com/acme/infra/
    - name: GIT_CONFIG_KEY_11
      value: url.https://gitlab.com/acme/infra/.insteadOf
    - name: GIT_CONFIG_VALUE_11
      value: git@gitlab.com:acme/infra/
    - name: GIT_CONFIG_KEY_12
      value: url.https://gitlab.com/acme/infra/.insteadOf
    - name: GIT_CONFIG_VALUE_12
      value: ssh://git@gitlab.com:22/acme/infra/
    - name: GIT_CONFIG_KEY_13
      value: url.https://gitlab.com/acme/infra/.insteadOf
    - name: GIT_CONFIG_VALUE_13
      value: ssh://gitlab.com:22/acme/infra/
    - name: GIT_CONFIG_KEY_14
      value: url.https://gitlab.com/acme/modules/.insteadOf
    - name: GIT_CONFIG_VALUE_14
      value: ssh://git@gitlab.com/acme/modules/
    - name: GIT_CONFIG_KEY_15
      value: url.https://gitlab.com/acme/modules/.insteadOf
    - name: GIT_CONFIG_VALUE_15
      value: ssh://gitlab.com/acme/modules/
    - name: GIT_CONFIG_KEY_16
      value: url.https://gitlab.com/acme/modules/.insteadOf
    - name: GIT_CONFIG_VALUE_16
      value: git@gitlab.com:acme/modules/
    - name: GIT_CONFIG_KEY_17
      value: url.https://gitlab.com/acme/modules/.insteadOf
    - name: GIT_CONFIG_VALUE_17
      value: ssh://git@gitlab.com:22/acme/modules/
    - name: GIT_CONFIG_KEY_18
      value: url.https://gitlab.com/acme/modules/.insteadOf
    - name: GIT_CONFIG_VALUE_18
      value: ssh://gitlab.com:22/acme/modules/
    - name: GIT_ACCESS_USERNAME_KUEEBKYW6423
      secretKeyRef:
        key: GIT_ACCESS_USERNAME_KUEEBKYW6423
        name: demo-infra-anusteifyos2
        namespace: crossplane-system
    - name: GIT_ACCESS_PASSWORD_KUEEBKYW6423
      secretKeyRef:
        key: GIT_ACCESS_PASSWORD_KUEEBKYW6423
        name: demo-infra-anusteifyos2
        namespace: crossplane-system
    - name: GIT_ACCESS_USERNAME_2JPIBBOQD3X4
      secretKeyRef:
        key: GIT_ACCESS_USERNAME_2JPIBBOQD3X4
        name: demo-infra-anusteifyos2
        namespace: crossplane-system
    - name: GIT_ACCESS_PASSWORD_2JPIBBOQD3X4
      secretKeyRef:
        key: GIT_ACCESS_PASSWORD_2JPIBBOQD3X4
        name: demo-infra-anusteifyos2
        namespace: crossplane-system
    module: git::https://gitlab.com/acme/infra/network.git?ref=v1
    source: Remote
  providerConfigRef:
    name: demo-infra-kawqxlfth7zy
---
apiVersion: tf.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: queue
    gitaccess.fn.crossplane.io/credentials: modules
    gitaccess.fn.crossplane.io/rewritten: 'module was "https://gitlab.com/acme/modules/queue.git?ref=v1":
      wrote it as git::https://, so that git downloads it'
  generateName: demo-
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-modules-6qkk4pbx3huf
    gitaccess.fn.crossplane.io/state: PLE5J26KIUEF
    gitaccess.fn.crossplane.io/workspace: demo-queue-vnv7avqgsjvc
  name: demo-551170734a42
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
      value: credential.https://gitlab.com/acme/modules.helper
    - name: GIT_CONFIG_VALUE_1
      value: '!f() { [ "$1" = get ] && echo ''url=https://gitlab.com'' | GIT_CONFIG_COUNT=0
        GIT_TERMINAL_PROMPT=0 git credential fill | grep -E ''^(username|password)='';
        }; f'
    - name: GIT_CONFIG_KEY_2
      value: credential.https://gitlab.com/acme/modules.git.helper
    - name: GIT_CONFIG_VALUE_2
      value: '!f() { [ "$1" = get ] && echo ''url=https://gitlab.com'' | GIT_CONFIG_COUNT=0
        GIT_TERMINAL_PROMPT=0 git credential fill | grep -E ''^(username|password)='';
        }; f'
    - name: GIT_CONFIG_KEY_3
      value: url.https://gitlab.com/acme/modules/.insteadOf
    - name: GIT_CONFIG_VALUE_3
      value: ssh://git@gitlab.com/acme/modules/
    - name: GIT_CONFIG_KEY_4
      value: url.https://gitlab.com/acme/modules/.insteadOf
    - name: GIT_CONFIG_VALUE_4
      value: ssh://gitlab.com/acme/modules/
    - name: GIT_CONFIG_KEY_5
      value: url.https://gitlab.com/acme/modules/.insteadOf
    - name: GIT_CONFIG_VALUE_5
      value: git@gitlab.com:acme/modules/
    - name: GIT_CONFIG_KEY_6
      value: url.https://gitlab.com/acme/modules/.insteadOf
    - name: GIT_CONFIG_VALUE_6
      value: ssh://git@gitlab.com:22/acme/modules/
    - name: GIT_CONFIG_KEY_7
      value: url.https://gitlab.com/acme/modules/.insteadOf
    - name: GIT_CONFIG_VALUE_7
      value: ssh://gitlab.com:22/acme/modules/
    module: git::https://gitlab.com/acme/modules/queue.git?ref=v1
    source: Remote
  providerConfigRef:
    name: demo-modules-6qkk4pbx3huf
