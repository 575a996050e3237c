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
      name: demo-team-a-mho2awkbcgct
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-config-modules-rmd2xlspt-geg4lsb7ug2u
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-network-pkwbls3uusue
    - apiVersion: tf.m.upbound.io/v1beta1
      kind: ProviderConfig
      name: demo-modules-2tdwnkygdikm
    - apiVersion: tf.m.upbound.io/v1beta1
      kind: Workspace
      name: demo-6dce4f75d875
    - apiVersion: v1
      kind: Secret
      name: demo-modules-crt474m2toge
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
    message: 'Unready resources: gitaccess-repo-team-a-jcxads3uviva-external, network'
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: tf.m.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-config-modules-rmd2xlsptwat
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-modules-2tdwnkygdikm
  name: demo-modules-2tdwnkygdikm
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
        secret_suffix     = "demo-3ubquy4joiyz-state"
        namespace         = "crossplane-system"
        in_cluster_config = true
      }
    }
  credentials:
  - filename: .git-credentials
    secretRef:
      key: .git-credentials
      name: demo-modules-crt474m2toge
      namespace: team-a
    source: Secret
---
apiVersion: v1
data:
  .git-credentials: aHR0cHM6Ly9vYXV0aDI6ZXhhbXBsZS10ZWFtLXRva2VuQGdpdGxhYi5jb20K
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-files-modules-7zaac7a72ccd
    gitaccess.fn.crossplane.io/slots: .git-credentials https://gitlab.com source 3LHRWSOHZ77V
      modules
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-modules-2tdwnkygdikm
  name: demo-modules-crt474m2toge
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
    crossplane.io/composition-resource-name: gitaccess-repo-team-a-jcxads3uviva-external
    gitaccess.fn.crossplane.io/credentials: apps
    gitaccess.fn.crossplane.io/from: YCJBAXQGXJ2J
    gitaccess.fn.crossplane.io/origin: QZEXNEJCZKYA
  labels:
    crossplane.io/composite: demo
  name: demo-team-a-mho2awkbcgct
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
      apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      metadata:
        annotations:
          gitaccess.fn.crossplane.io/credentials: apps
          gitaccess.fn.crossplane.io/from: YCJBAXQGXJ2J
        name: demo-team-a-mho2awkbcgct
        namespace: argocd
      spec:
        dataFrom:
        - extract:
            key: teams/team-a/argocd-token
        refreshInterval: 5m
        secretStoreRef:
          kind: ClusterSecretStore
          name: aws
        target:
          name: demo-team-a-mho2awkbcgct
          template:
            data:
              password: '{{ $v := or (trimPrefix "\ufeff" (index . "password")) (regexReplaceAll
                `^"(.*)"$|^''(.*)''$` (trim (trimPrefix "\ufeff" (index . "token")))
                "$1$2") "" | replace "\r" "" | trimAll "\n" }}{{ if or (not (regexMatch
                `^[^\x00-\x1f]*[^\x00-\x20][^\x00-\x1f]*$` $v)) (regexMatch `<path:|<no
                value>|^(<[A-Za-z_ -]+>|\$[A-Z]+_[A-Z0-9_]+|\$\{.*\}|\$\(.*\)|\{\{.*\}\}|%!.*\)|vault:\S+#\S+|null)$|^(ENC\[|op://|ref\+[a-z0-9]+://)|^LS0tLS1CRUdJT|^-n
                |\\n$|^\\"|[\x{200b}-\x{200d}\x{2060}\x{feff}]` $v) (regexMatch `PRIVATE
                KEY|^"?\{\s*\\*"` $v) (regexMatch `^((?i:bearer|basic|token:?) |-e
                |[A-Z_]*(TOKEN|PASSWORD|PAT)=[^=]|[“‘]|\*+$|arn:aws|@Microsoft\.KeyVault\(|https?://)`
                $v) }}{{ fail "the store has no valid password under password or token;
                correct it, or set the credential''s keys" }}{{ end }}{{ $v }}'
              project: team-a
              type: git
              url: https://gitlab.com/acme/apps/team-a.git
              username: '{{ $v := or (trimPrefix "\ufeff" (index . "username")) (trimPrefix
                "\ufeff" (index . "user")) (get (dict "glcbt-" "gitlab-ci-token" "gldt-"
                "" "ATBB" "" "dckr_" "" "" "oauth2") (regexFind `^(glcbt-|gldt-|ATBB|dckr_|)`
                (trim (or (trimPrefix "\ufeff" (index . "password")) (regexReplaceAll
                `^"(.*)"$|^''(.*)''$` (trim (trimPrefix "\ufeff" (index . "token")))
                "$1$2") "")))) | replace "\r" "" | trim }}{{ if or (not (regexMatch
                `^[^:\x00-\x1f]+$` $v)) (regexMatch `<path:|<no value>|^(<[A-Za-z_
                -]+>|\$[A-Z]+_[A-Z0-9_]+|\$\{.*\}|\$\(.*\)|\{\{.*\}\}|%!.*\)|vault:\S+#\S+|null)$|^(ENC\[|op://|ref\+[a-z0-9]+://)`
                $v) }}{{ fail "the store has no valid username under username or user;
                correct it, or set the credential''s keys" }}{{ end }}{{ $v }}'
            engineVersion: v2
            metadata:
              labels:
                argocd.argoproj.io/secret-type: repository
  providerConfigRef:
    kind: ClusterProviderConfig
    name: in-cluster
  readiness:
    policy: DeriveFromObject
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-config-modules-rmd2xlspt-ioaihibq2e7z
    gitaccess.fn.crossplane.io/origin: gitaccess-config-modules-rmd2xlsptwat
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-modules-2tdwnkygdikm
  name: demo-config-modules-rmd2xlspt-geg4lsb7ug2u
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
    kind: ProviderConfig
    resourceRef:
      name: demo-modules-2tdwnkygdikm
  of:
    apiVersion: v1
    kind: Secret
    resourceRef:
      name: demo-modules-crt474m2toge
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-network-rwe2yc2qwms5
    gitaccess.fn.crossplane.io/origin: network
    gitaccess.fn.crossplane.io/workspace-resource: network
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-modules-2tdwnkygdikm
  name: demo-network-pkwbls3uusue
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
    kind: ProviderConfig
    resourceRef:
      name: demo-modules-2tdwnkygdikm
  replayDeletion: true
---
apiVersion: tf.m.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: network
    gitaccess.fn.crossplane.io/credentials: modules
    gitaccess.fn.crossplane.io/rewritten: 'module was "https://gitlab.com/acme/modules/network.git":
      wrote it as git::https://, so that git downloads it; added ref=HEAD, as the
      provider fails without a ref'
  generateName: demo-
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-modules-2tdwnkygdikm
    gitaccess.fn.crossplane.io/state: UUH27OSG4J62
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
    module: git::https://gitlab.com/acme/modules/network.git?ref=HEAD
    source: Remote
  providerConfigRef:
    kind: ProviderConfig
    name: demo-modules-2tdwnkygdikm
