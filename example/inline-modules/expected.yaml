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
      name: demo-stack-nwuthgrgyrsl
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-config-gitlab-tdpudbkz7m-iuarcadyshal
      namespace: crossplane-system
    - apiVersion: tf.upbound.io/v1beta1
      kind: ProviderConfig
      name: demo-gitlab-nwsdsrfvfqtk
    - apiVersion: tf.upbound.io/v1beta1
      kind: Workspace
      name: demo-c7903cb36f58
    - apiVersion: v1
      kind: Secret
      name: demo-gitlab-emfqcywad4et
      namespace: crossplane-system
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: serves 1 Workspace
    reason: Available
    status: "True"
    type: GitAccessReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Unready resources: stack'
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: tf.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-config-gitlab-tdpudbkz7md2
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-nwsdsrfvfqtk
  name: demo-gitlab-nwsdsrfvfqtk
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
      name: demo-gitlab-emfqcywad4et
      namespace: crossplane-system
    source: Secret
  - filename: .terraformrc
    secretRef:
      key: .terraformrc
      name: demo-gitlab-emfqcywad4et
      namespace: crossplane-system
    source: Secret
---
apiVersion: v1
data:
  .git-credentials: aHR0cHM6Ly9vYXV0aDI6ZXhhbXBsZS10b2tlbiUyRndpdGglNDBvZGQlM0FjaGFyc0BnaXRsYWIuY29tCg==
  .terraformrc: Y3JlZGVudGlhbHMgImFwcC50ZXJyYWZvcm0uaW8iIHsKICB0b2tlbiA9ICJleGFtcGxlLXJlZ2lzdHJ5LXRva2VuIgp9Cg==
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-files-gitlab-5skxcfuw3hof
    gitaccess.fn.crossplane.io/slots: |-
      .git-credentials https://gitlab.com source 7O345EZPJSOW gitlab
      .terraformrc https://app.terraform.io source 6EP27E2CMMAV registry
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-nwsdsrfvfqtk
  name: demo-gitlab-emfqcywad4et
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
    crossplane.io/composition-resource-name: gitaccess-usage-config-gitlab-tdpudbkz7m-pi6asv7nsgpk
    gitaccess.fn.crossplane.io/origin: gitaccess-config-gitlab-tdpudbkz7md2
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-nwsdsrfvfqtk
  name: demo-config-gitlab-tdpudbkz7m-iuarcadyshal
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
      name: demo-gitlab-nwsdsrfvfqtk
  of:
    apiVersion: v1
    kind: Secret
    resourceRef:
      name: demo-gitlab-emfqcywad4et
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: ClusterUsage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-stack-jewtupr2f4jd
    gitaccess.fn.crossplane.io/origin: stack
    gitaccess.fn.crossplane.io/workspace-resource: stack
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-nwsdsrfvfqtk
  name: demo-stack-nwuthgrgyrsl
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
        gitaccess.fn.crossplane.io/workspace: demo-stack-arrnqiq4m3nw
  of:
    apiVersion: tf.upbound.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: demo-gitlab-nwsdsrfvfqtk
  replayDeletion: true
---
apiVersion: tf.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: stack
    gitaccess.fn.crossplane.io/credentials: gitlab,registry
    gitaccess.fn.crossplane.io/rewritten: 'module "network" source was "git@gitlab.com:acme/network.git?ref=v1.2.0":
      wrote it as git::ssh://, so that git downloads it; switched to HTTPS, as a token
      is in scope'
  generateName: demo-
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-nwsdsrfvfqtk
    gitaccess.fn.crossplane.io/state: PLE5J26KIUEF
    gitaccess.fn.crossplane.io/workspace: demo-stack-arrnqiq4m3nw
  name: demo-c7903cb36f58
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
    module: |
      module "network" {
        source = "git::https://gitlab.com/acme/network.git?ref=v1.2.0" # stays a comment
      }
      module "database" {
        source  = "app.terraform.io/acme/database/aws"
        version = "2.1.0"
      }
    source: Inline
  providerConfigRef:
    name: demo-gitlab-nwsdsrfvfqtk
