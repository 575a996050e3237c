---
apiVersion: example.org/v1
kind: Stack
metadata:
  name: demo
  namespace: team-a
spec:
  crossplane:
    resourceRefs:
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-network-ex3zucmcns3c
    - apiVersion: tf.m.upbound.io/v1beta1
      kind: Workspace
      name: demo-6dce4f75d875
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
    message: 'Unready resources: network'
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-network-pufle22rbyyy
    gitaccess.fn.crossplane.io/origin: network
    gitaccess.fn.crossplane.io/workspace-resource: network
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: git-acme
  name: demo-network-ex3zucmcns3c
  namespace: team-a
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Stack
    name: demo
    uid: 12965802-8040-51b2-b856-a11e61e35b73
spec:
  by:
    apiVersion: tf.m.upbound.io/v1beta1
    kind: Workspace
    resourceSelector:
      matchControllerRef: true
      matchLabels:
        gitaccess.fn.crossplane.io/workspace: demo-network-3jxgpoiadeh5
  of:
    apiVersion: tf.m.upbound.io/v1beta1
    kind: ClusterProviderConfig
    resourceRef:
      name: git-acme
      namespace: ""
---
apiVersion: tf.m.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: network
    gitaccess.fn.crossplane.io/rewritten: 'module was "https://gitlab.com/acme/network.git":
      wrote it as git::https://, so that git downloads it; added ref=HEAD, as the
      provider fails without a ref'
    gitaccess.fn.crossplane.io/shared-config: git-acme
  generateName: demo-
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: git-acme
    gitaccess.fn.crossplane.io/state: PLE5J26KIUEF
    gitaccess.fn.crossplane.io/workspace: demo-network-3jxgpoiadeh5
  name: demo-6dce4f75d875
  namespace: team-a
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Stack
    name: demo
    uid: 12965802-8040-51b2-b856-a11e61e35b73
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
    kind: ClusterProviderConfig
    name: git-acme
