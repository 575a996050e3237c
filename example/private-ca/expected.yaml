---
apiVersion: example.org/v1
kind: Platform
metadata:
  name: demo
spec:
  crossplane:
    resourceRefs:
    - apiVersion: opentofu.upbound.io/v1beta1
      kind: ProviderConfig
      name: demo-gitea-rxb2v3jviomj
    - apiVersion: opentofu.upbound.io/v1beta1
      kind: Workspace
      name: demo-c7903cb36f58
    - apiVersion: protection.crossplane.io/v1beta1
      kind: ClusterUsage
      name: demo-stack-mgy3z4xcylyo
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-config-gitea-ns7et43x7cw-4f76slto3cto
      namespace: crossplane-system
    - apiVersion: v1
      kind: Secret
      name: demo-gitea-hm66zecsppwf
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
apiVersion: opentofu.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-config-gitea-ns7et43x7cwf
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitea-rxb2v3jviomj
  name: demo-gitea-rxb2v3jviomj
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
        secret_suffix     = "demo-zq2jf6upxhky-state"
        namespace         = "crossplane-system"
        in_cluster_config = true
      }
    }
  credentials:
  - filename: .git-access-sslcainfo-E3UBK7AMAO5Z.pem
    secretRef:
      key: .git-access-sslcainfo-E3UBK7AMAO5Z.pem
      name: demo-gitea-hm66zecsppwf
      namespace: crossplane-system
    source: Secret
  - filename: .git-credentials
    secretRef:
      key: .git-credentials
      name: demo-gitea-hm66zecsppwf
      namespace: crossplane-system
    source: Secret
---
apiVersion: v1
data:
  .git-access-sslcainfo-E3UBK7AMAO5Z.pem: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJRRENCODZBREFnRUNBaFFtR1o4RWJIMGdGcXN0amZQdXZ1ankxMUM4Q2pBRkJnTXJaWEF3RlRFVE1CRUcKQTFVRUF3d0taWGhoYlhCc1pTMWpZVEFnRncweU56QXhNREl4TXpNek1qZGFHQTh5TVRJMk1USXdPVEV6TXpNeQpOMW93RlRFVE1CRUdBMVVFQXd3S1pYaGhiWEJzWlMxallUQXFNQVVHQXl0bGNBTWhBUG5oZk45MFlzQjhMdDVWCkg0TkFuS29lQmFCbkkxbkFmM3I5ZkpOMmdFbHZvMU13VVRBZEJnTlZIUTRFRmdRVTd0ZWg2UndDNVJTY095SWgKTEtCYjgzeGJYV293SHdZRFZSMGpCQmd3Rm9BVTd0ZWg2UndDNVJTY095SWhMS0JiODN4YlhXb3dEd1lEVlIwVApBUUgvQkFVd0F3RUIvekFGQmdNclpYQURRUURpSTdNUFFLWkdaTHI0N2lYM2NNbTBIT1Q2cUcza0RDY2daYzh2CjQwTDRVY3lrM0x2VDg0SEN3b2EzZVIrREFuVVJVUHkyUHYzRzI0Q0JuWGRsR3lNSQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
  .git-credentials: aHR0cHM6Ly94LWFjY2Vzcy10b2tlbjpleGFtcGxlLXRva2VuQGdpdC5leGFtcGxlLmNvbQo=
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-files-gitea-2sydugtuo2rq
    gitaccess.fn.crossplane.io/slots: |-
      .git-access-sslcainfo-E3UBK7AMAO5Z.pem - source AHO6OC7CMDOK gitea
      .git-credentials https://git.example.com source AHO6OC7CMDOK gitea
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitea-rxb2v3jviomj
  name: demo-gitea-hm66zecsppwf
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
    crossplane.io/composition-resource-name: gitaccess-usage-config-gitea-ns7et43x7cw-h5kur5somgqf
    gitaccess.fn.crossplane.io/origin: gitaccess-config-gitea-ns7et43x7cwf
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitea-rxb2v3jviomj
  name: demo-config-gitea-ns7et43x7cw-4f76slto3cto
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
    apiVersion: opentofu.upbound.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: demo-gitea-rxb2v3jviomj
  of:
    apiVersion: v1
    kind: Secret
    resourceRef:
      name: demo-gitea-hm66zecsppwf
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: ClusterUsage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-stack-fq6wywc4fbve
    gitaccess.fn.crossplane.io/origin: stack
    gitaccess.fn.crossplane.io/workspace-resource: stack
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitea-rxb2v3jviomj
  name: demo-stack-mgy3z4xcylyo
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  by:
    apiVersion: opentofu.upbound.io/v1beta1
    kind: Workspace
    resourceSelector:
      matchControllerRef: true
      matchLabels:
        gitaccess.fn.crossplane.io/workspace: demo-stack-arrnqiq4m3nw
  of:
    apiVersion: opentofu.upbound.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: demo-gitea-rxb2v3jviomj
  replayDeletion: true
---
apiVersion: opentofu.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: stack
    gitaccess.fn.crossplane.io/credentials: gitea
    gitaccess.fn.crossplane.io/rewritten: 'module "network" source was "https://git.example.com/acme/network.git?ref=v1":
      wrote it as git::https://, so that git downloads it'
  generateName: demo-
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitea-rxb2v3jviomj
    gitaccess.fn.crossplane.io/state: 3TXCSDS47TU2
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
      value: "10"
    - name: GIT_CONFIG_KEY_0
      value: http.https://git.example.com/acme.sslCAInfo
    - name: GIT_CONFIG_VALUE_0
      value: .git-access-sslcainfo-E3UBK7AMAO5Z.pem
    - name: GIT_CONFIG_KEY_1
      value: http.https://git.example.com/acme.git.sslCAInfo
    - name: GIT_CONFIG_VALUE_1
      value: .git-access-sslcainfo-E3UBK7AMAO5Z.pem
    - name: GIT_CONFIG_KEY_2
      value: credential.https://git.example.com.helper
    - name: GIT_CONFIG_VALUE_2
      value: ""
    - name: GIT_CONFIG_KEY_3
      value: credential.https://git.example.com/acme.helper
    - name: GIT_CONFIG_VALUE_3
      value: '!f() { [ "$1" = get ] && echo ''url=https://git.example.com'' | GIT_CONFIG_COUNT=0
        GIT_TERMINAL_PROMPT=0 git credential fill | grep -E ''^(username|password)='';
        }; f'
    - name: GIT_CONFIG_KEY_4
      value: credential.https://git.example.com/acme.git.helper
    - name: GIT_CONFIG_VALUE_4
      value: '!f() { [ "$1" = get ] && echo ''url=https://git.example.com'' | GIT_CONFIG_COUNT=0
        GIT_TERMINAL_PROMPT=0 git credential fill | grep -E ''^(username|password)='';
        }; f'
    - name: GIT_CONFIG_KEY_5
      value: url.https://git.example.com/acme/.insteadOf
    - name: GIT_CONFIG_VALUE_5
      value: ssh://git@git.example.com/acme/
    - name: GIT_CONFIG_KEY_6
      value: url.https://git.example.com/acme/.insteadOf
    - name: GIT_CONFIG_VALUE_6
      value: ssh://git.example.com/acme/
    - name: GIT_CONFIG_KEY_7
      value: url.https://git.example.com/acme/.insteadOf
    - name: GIT_CONFIG_VALUE_7
      value: git@git.example.com:acme/
    - name: GIT_CONFIG_KEY_8
      value: url.https://git.example.com/acme/.insteadOf
    - name: GIT_CONFIG_VALUE_8
      value: ssh://git@git.example.com:22/acme/
    - name: GIT_CONFIG_KEY_9
      value: url.https://git.example.com/acme/.insteadOf
    - name: GIT_CONFIG_VALUE_9
      value: ssh://git.example.com:22/acme/
    module: |
      module "network" {
        source = "git::https://git.example.com/acme/network.git?ref=v1"
      }
    source: Inline
  providerConfigRef:
    name: demo-gitea-rxb2v3jviomj
