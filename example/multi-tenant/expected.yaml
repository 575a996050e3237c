---
apiVersion: example.org/v1
kind: Stack
metadata:
  name: demo
  namespace: team-a
spec:
  crossplane:
    resourceRefs:
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: demo-shop-v5nsklh75jcj
    - apiVersion: opentofu.m.upbound.io/v1beta1
      kind: ProviderConfig
      name: demo-modules-fogylx3p5m37
    - apiVersion: opentofu.m.upbound.io/v1beta1
      kind: Workspace
      name: demo-323ec976814e
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-config-modules-jc64keekm-teorc6efbovn
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-infra-4cqcydvjyful
    - apiVersion: v1
      kind: Secret
      name: demo-modules-npyhbllqym7g
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: serves 1 Workspace, 1 repository Secret
    reason: Available
    status: "True"
    type: GitAccessReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Unready resources: gitaccess-repo-shop-kvfo7adtdvjl, infra'
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: opentofu.m.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-config-modules-jc64keekmxrh
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-modules-fogylx3p5m37
  name: demo-modules-fogylx3p5m37
  namespace: team-a
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Stack
    name: demo
    uid: 12965802-8040-51b2-b856-a11e61e35b73
spec:
  configuration: |
    terraform {
      backend "kubernetes" {
        secret_suffix     = "demo-eovgl4yhlmhb-state"
        namespace         = "crossplane-system"
        in_cluster_config = true
      }
    }
  credentials:
  - filename: .git-credentials
    secretRef:
      key: .git-credentials
      name: demo-modules-npyhbllqym7g
      namespace: team-a
    source: Secret
---
apiVersion: v1
data:
  .git-credentials: aHR0cHM6Ly9vYXV0aDI6ZXhhbXBsZS10ZWFtLXRva2VuQGdpdGxhYi5jb20K
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-files-modules-m2emzoblyix2
    gitaccess.fn.crossplane.io/slots: .git-credentials https://gitlab.com source QDIWMFEOKTMW.LQW5UPSWYATV
      modules
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-modules-fogylx3p5m37
  name: demo-modules-npyhbllqym7g
  namespace: team-a
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Stack
    name: demo
    uid: 12965802-8040-51b2-b856-a11e61e35b73
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-shop-kvfo7adtdvjl
    gitaccess.fn.crossplane.io/credentials: repository-shop
    gitaccess.fn.crossplane.io/from: WBEKGINIJUHG.HKEVMIK22MAI
    gitaccess.fn.crossplane.io/origin: H2MDBY57PXJI
  labels:
    crossplane.io/composite: demo
  name: demo-shop-v5nsklh75jcj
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
    manifest:
      apiVersion: v1
      data:
        name: c2hvcA==
        password: ZXhhbXBsZS1zaG9wLXRva2Vu
        project: dGVhbS1h
        type: Z2l0
        url: aHR0cHM6Ly9naXRodWIuY29tL3RlYW0tYS9zaG9wLmdpdA==
        username: eC1hY2Nlc3MtdG9rZW4=
      kind: Secret
      metadata:
        annotations:
          gitaccess.fn.crossplane.io/credentials: repository-shop
          gitaccess.fn.crossplane.io/from: WBEKGINIJUHG.HKEVMIK22MAI
        labels:
          argocd.argoproj.io/secret-type: repository
        name: demo-shop-v5nsklh75jcj
        namespace: argocd
  providerConfigRef:
    kind: ClusterProviderConfig
    name: in-cluster
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-config-modules-jc64keekm-ks53xh6dc3rj
    gitaccess.fn.crossplane.io/origin: gitaccess-config-modules-jc64keekmxrh
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-modules-fogylx3p5m37
  name: demo-config-modules-jc64keekm-teorc6efbovn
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
    apiVersion: opentofu.m.upbound.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: demo-modules-fogylx3p5m37
  of:
    apiVersion: v1
    kind: Secret
    resourceRef:
      name: demo-modules-npyhbllqym7g
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-infra-y2dy37emvgqh
    gitaccess.fn.crossplane.io/origin: infra
    gitaccess.fn.crossplane.io/workspace-resource: infra
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-modules-fogylx3p5m37
  name: demo-infra-4cqcydvjyful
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
    apiVersion: opentofu.m.upbound.io/v1beta1
    kind: Workspace
    resourceSelector:
      matchControllerRef: true
      matchLabels:
        gitaccess.fn.crossplane.io/workspace: demo-infra-wor57gtktasn
  of:
    apiVersion: opentofu.m.upbound.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: demo-modules-fogylx3p5m37
  replayDeletion: true
---
apiVersion: opentofu.m.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: infra
    gitaccess.fn.crossplane.io/credentials: modules
    gitaccess.fn.crossplane.io/rewritten: 'module was "https://gitlab.com/acme/modules/infra.git?ref=v3":
      wrote it as git::https://, so that git downloads it'
  generateName: demo-
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-modules-fogylx3p5m37
    gitaccess.fn.crossplane.io/state: WLFJYNL55B4I
    gitaccess.fn.crossplane.io/workspace: demo-infra-wor57gtktasn
  name: demo-323ec976814e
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
    module: git::https://gitlab.com/acme/modules/infra.git?ref=v3
    source: Remote
  providerConfigRef:
    kind: ProviderConfig
    name: demo-modules-fogylx3p5m37
