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
      name: demo-stack-q2f4greqr5ws
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-config-deploy-key-qbcojh-4onfesef6xxx
      namespace: crossplane-system
    - apiVersion: tf.upbound.io/v1beta1
      kind: ProviderConfig
      name: demo-deploy-key-7sh4yk24qyr4
    - apiVersion: tf.upbound.io/v1beta1
      kind: Workspace
      name: demo-c7903cb36f58
    - apiVersion: v1
      kind: Secret
      name: demo-apps-gn6ukmfwlcxz
      namespace: argocd
    - apiVersion: v1
      kind: Secret
      name: demo-deploy-key-efjydu7lavfg
      namespace: crossplane-system
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: |-
      serves 1 Workspace, 1 repository Secret
      terraform: credential "deploy-key" is an SSH key, so the provider's pod needs ssh and a passwd entry [ProviderPod]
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
    crossplane.io/composition-resource-name: gitaccess-config-deploy-key-qbcojhbcu3sm
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-deploy-key-7sh4yk24qyr4
  name: demo-deploy-key-7sh4yk24qyr4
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
apiVersion: v1
data:
  GIT_ACCESS_KNOWN_HOSTS_BAGG3RGAG4GJ: W2dpdC5leGFtcGxlLmNvbV06Nzk5OSBzc2gtZWQyNTUxOSBBQUFBQzNOemFDMWxaREkxTlRFNUFBQUFJTCtqRFBhaUYwd3N5OERYNEVKUkdQSW1MYjBoSllFTHNYeFZWSFcrdkZOcQo=
  GIT_ACCESS_SSH_KEY_BAGG3RGAG4GJ: LS0tLS1CRUdJTiBPUEVOU1NIIFBSSVZBVEUgS0VZLS0tLS0KYjNCbGJuTnphQzFyWlhrdGRqRUFBQUFBQkc1dmJtVUFBQUFFYm05dVpRQUFBQUFBQUFBQkFBQUFNd0FBQUF0emMyZ3RaVwpReU5UVXhPUUFBQUNBWUd0SnQ2NktrKy9NK25Na1FobXphZm45QWtKYnBPOWg0MTR6UEZqQm8rZ0FBQUpBVGJ1QXNFMjdnCkxBQUFBQXR6YzJndFpXUXlOVFV4T1FBQUFDQVlHdEp0NjZLaysvTStuTWtRaG16YWZuOUFrSmJwTzloNDE0elBGakJvK2cKQUFBRUEwM3NYZnNDbmFGT1VMc1JuZk5ETGF3VkNKUXBMVEdSTVg3OUhMS0lGbjdSZ2EwbTNyb3FUNzh6NmN5UkNHYk5wKwpmMENRbHVrNzJIalhqTThXTUdqNkFBQUFCMlY0WVcxd2JHVUJBZ01FQlFZPQotLS0tLUVORCBPUEVOU1NIIFBSSVZBVEUgS0VZLS0tLS0K
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-files-deploy-key-2ptprupnieuq
    gitaccess.fn.crossplane.io/slots: |-
      GIT_ACCESS_SSH_KEY_BAGG3RGAG4GJ - source AA5FQW45OJWX deploy-key
      GIT_ACCESS_KNOWN_HOSTS_BAGG3RGAG4GJ - source AA5FQW45OJWX deploy-key
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-deploy-key-7sh4yk24qyr4
  name: demo-deploy-key-efjydu7lavfg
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
  sshPrivateKey: LS0tLS1CRUdJTiBPUEVOU1NIIFBSSVZBVEUgS0VZLS0tLS0KYjNCbGJuTnphQzFyWlhrdGRqRUFBQUFBQkc1dmJtVUFBQUFFYm05dVpRQUFBQUFBQUFBQkFBQUFNd0FBQUF0emMyZ3RaVwpReU5UVXhPUUFBQUNBWUd0SnQ2NktrKy9NK25Na1FobXphZm45QWtKYnBPOWg0MTR6UEZqQm8rZ0FBQUpBVGJ1QXNFMjdnCkxBQUFBQXR6YzJndFpXUXlOVFV4T1FBQUFDQVlHdEp0NjZLaysvTStuTWtRaG16YWZuOUFrSmJwTzloNDE0elBGakJvK2cKQUFBRUEwM3NYZnNDbmFGT1VMc1JuZk5ETGF3VkNKUXBMVEdSTVg3OUhMS0lGbjdSZ2EwbTNyb3FUNzh6NmN5UkNHYk5wKwpmMENRbHVrNzJIalhqTThXTUdqNkFBQUFCMlY0WVcxd2JHVUJBZ01FQlFZPQotLS0tLUVORCBPUEVOU1NIIFBSSVZBVEUgS0VZLS0tLS0K
  type: Z2l0
  url: c3NoOi8vZ2l0QGdpdC5leGFtcGxlLmNvbTo3OTk5L2FjbWUvYXBwcy5naXQ=
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-apps-sv57qojeoe6t
    gitaccess.fn.crossplane.io/credentials: deploy-key
    gitaccess.fn.crossplane.io/from: AA5FQW45OJWX
    gitaccess.fn.crossplane.io/origin: url
  labels:
    argocd.argoproj.io/secret-type: repository
    crossplane.io/composite: demo
  name: demo-apps-gn6ukmfwlcxz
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
    crossplane.io/composition-resource-name: gitaccess-usage-config-deploy-key-qbcojh-xy5xtqypnst6
    gitaccess.fn.crossplane.io/origin: gitaccess-config-deploy-key-qbcojhbcu3sm
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-deploy-key-7sh4yk24qyr4
  name: demo-config-deploy-key-qbcojh-4onfesef6xxx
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
      name: demo-deploy-key-7sh4yk24qyr4
  of:
    apiVersion: v1
    kind: Secret
    resourceRef:
      name: demo-deploy-key-efjydu7lavfg
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: ClusterUsage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-stack-re6ozumajtch
    gitaccess.fn.crossplane.io/origin: stack
    gitaccess.fn.crossplane.io/workspace-resource: stack
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-deploy-key-7sh4yk24qyr4
  name: demo-stack-q2f4greqr5ws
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
      name: demo-deploy-key-7sh4yk24qyr4
  replayDeletion: true
---
apiVersion: tf.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: stack
    gitaccess.fn.crossplane.io/credentials: deploy-key
    gitaccess.fn.crossplane.io/rewritten: 'module "network" source was "ssh://git@git.example.com:7999/acme/network.git?ref=v1":
      wrote it as git::ssh://, so that git downloads it'
  generateName: demo-
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-deploy-key-7sh4yk24qyr4
    gitaccess.fn.crossplane.io/state: KKC6KPGAMJL2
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
    - name: GIT_SSH_COMMAND
      value: f() { case " $*" in *' -p 7999'*[@\ ]'git.example.com git-upload-pack
        '\''''/acme'[/\']*|*' -p 7999'*[@\ ]'git.example.com git-upload-pack '\''''acme'[/\']*|*'
        -p 7999'*[@\ ]'git.example.com git-upload-pack '\''''/acme.git'[/\']*|*' -p
        7999'*[@\ ]'git.example.com git-upload-pack '\''''acme.git'[/\']*) k=$GIT_ACCESS_SSH_KEY_BAGG3RGAG4GJ;
        h=$GIT_ACCESS_KNOWN_HOSTS_BAGG3RGAG4GJ;; *) ssh "$@"; return;; esac; d=$(mktemp
        -d) || return; (umask 077; printf '%s\n' "$k" >"$d/key"; printf '%s\n' "$h"
        >"$d/hosts"); ssh -i "$d/key" -o IdentitiesOnly=yes -o BatchMode=yes -o StrictHostKeyChecking=yes
        -o UserKnownHostsFile="$d/hosts" "$@"; s=$?; rm -rf "$d"; return $s; }; f
    - name: GIT_SSH_VARIANT
      value: ssh
    - name: GIT_ACCESS_SSH_KEY_BAGG3RGAG4GJ
      secretKeyRef:
        key: GIT_ACCESS_SSH_KEY_BAGG3RGAG4GJ
        name: demo-deploy-key-efjydu7lavfg
        namespace: crossplane-system
    - name: GIT_ACCESS_KNOWN_HOSTS_BAGG3RGAG4GJ
      secretKeyRef:
        key: GIT_ACCESS_KNOWN_HOSTS_BAGG3RGAG4GJ
        name: demo-deploy-key-efjydu7lavfg
        namespace: crossplane-system
    module: |
      module "network" {
        source = "git::ssh://git@git.example.com:7999/acme/network.git?ref=v1"
      }
    source: Inline
  providerConfigRef:
    name: demo-deploy-key-7sh4yk24qyr4
