---
apiVersion: example.org/v1
kind: Stack
metadata:
  name: an-xr-whose-name-is-too-long-to-fit-into-the-names-made-from-it
  namespace: team-a
spec:
  crossplane:
    resourceRefs:
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: an-xr-whose-name-is-too-l-team-a-and-a-long-reposi-dr5ysquhfpex
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: an-xr-whose-name-is-too-l-the-network-under-a-long-de3mpaepkcgx
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: an-xr-whose-name-is-too-l-the-network-under-a-long-lhuz367jszpj
    - apiVersion: tf.m.upbound.io/v1beta1
      kind: ProviderConfig
      name: an-xr-whose-name-is-too-l-a-credential-with-a-name-pdsht7xvv3gb
    - apiVersion: tf.m.upbound.io/v1beta1
      kind: Workspace
      name: an-xr-whose-name-is-too-long-to-fit-into-the-names-49b4007d60e5
    - apiVersion: v1
      kind: Secret
      name: an-xr-whose-name-is-too-l-a-credential-with-a-name-mrvberyfwsny
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Available
    status: "True"
    type: GitAccessReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Unready resources: gitaccess-repo-team-a-and-a-long-reposi-6slvc3gysu5j-external,
      the-network-under-a-long-resource-name'
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: tf.m.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-config-a-credential-with-a-name-ivh63p65cz3v
  labels:
    crossplane.io/composite: an-xr-whose-name-is-too-long-to-fit-into-the-names-made-from-it
    gitaccess.fn.crossplane.io/provider-config: an-xr-whose-name-is-too-l-a-credential-with-a-name-pdsht7xvv3gb
  name: an-xr-whose-name-is-too-l-a-credential-with-a-name-pdsht7xvv3gb
  namespace: team-a
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Stack
    name: an-xr-whose-name-is-too-long-to-fit-into-the-names-made-from-it
    uid: ccd72c8a-4f45-53fc-b5ec-bc9a6d883b90
spec:
  configuration: |
    terraform {
      backend "kubernetes" {
        secret_suffix     = "an-xr-whose-name-is-too-long-to-fit-into-the-p3xk2wdxddsp-state"
        namespace         = "crossplane-system"
        in_cluster_config = true
      }
    }
  credentials:
  - filename: .git-credentials
    secretRef:
      key: .git-credentials
      name: an-xr-whose-name-is-too-l-a-credential-with-a-name-mrvberyfwsny
      namespace: team-a
    source: Secret
---
apiVersion: v1
data:
  .git-credentials: aHR0cHM6Ly9vYXV0aDI6ZXhhbXBsZS10ZWFtLXRva2VuQGdpdGxhYi5jb20K
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-files-a-credential-with-a-name-ezlf3ih22un4
  labels:
    crossplane.io/composite: an-xr-whose-name-is-too-long-to-fit-into-the-names-made-from-it
    gitaccess.fn.crossplane.io/provider-config: an-xr-whose-name-is-too-l-a-credential-with-a-name-pdsht7xvv3gb
  name: an-xr-whose-name-is-too-l-a-credential-with-a-name-mrvberyfwsny
  namespace: team-a
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Stack
    name: an-xr-whose-name-is-too-long-to-fit-into-the-names-made-from-it
    uid: ccd72c8a-4f45-53fc-b5ec-bc9a6d883b90
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-team-a-and-a-long-reposi-6slvc3gysu5j-external
    gitaccess.fn.crossplane.io/credentials: apps
  labels:
    crossplane.io/composite: an-xr-whose-name-is-too-long-to-fit-into-the-names-made-from-it
  name: an-xr-whose-name-is-too-l-team-a-and-a-long-reposi-dr5ysquhfpex
  namespace: team-a
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Stack
    name: an-xr-whose-name-is-too-long-to-fit-into-the-names-made-from-it
    uid: ccd72c8a-4f45-53fc-b5ec-bc9a6d883b90
spec:
  forProvider:
    manifest:
      apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      metadata:
        annotations:
          gitaccess.fn.crossplane.io/credentials: apps
        name: an-xr-whose-name-is-too-l-team-a-and-a-long-reposi-dr5ysquhfpex
        namespace: argocd
      spec:
        dataFrom:
        - extract:
            key: prod/argocd-token
        refreshInterval: 5m
        secretStoreRef:
          kind: ClusterSecretStore
          name: aws
        target:
          name: an-xr-whose-name-is-too-l-team-a-and-a-long-reposi-dr5ysquhfpex
          template:
            data:
              password: '{{ $v := or (index . "password") (index . "token") "" | replace
                "\r" "" | trimAll "\n" }}{{ if or (not (regexMatch `^[^\x00-\x1f]*[^\x00-\x20][^\x00-\x1f]*$`
                $v)) (regexMatch `<path:|<no value>|^(<[A-Za-z_ -]+>|\$[A-Z]+_[A-Z0-9_]+|\$\{.*\}|\$\(.*\)|\{\{.*\}\}|%!.*\)|vault:\S+#\S+|null)$|PRIVATE
                KEY|^LS0tLS1CRUdJT|^\{\s*"` $v) }}{{ fail "the store has no valid
                password under password or token; correct it, or set the credential''s
                keys" }}{{ end }}{{ $v }}'
              project: team-a
              type: git
              url: https://gitlab.com/acme/apps/team-a-and-a-long-repository-name-too.git
              username: '{{ $v := or (index . "username") (index . "user") "oauth2"
                | replace "\r" "" | trim }}{{ if or (not (regexMatch `^[^:\x00-\x1f]+$`
                $v)) (regexMatch `<path:|<no value>|^(<[A-Za-z_ -]+>|\$[A-Z]+_[A-Z0-9_]+|\$\{.*\}|\$\(.*\)|\{\{.*\}\}|%!.*\)|vault:\S+#\S+|null)$`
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
    crossplane.io/composition-resource-name: gitaccess-usage-the-network-under-a-long-54dggdl5uhkx
    gitaccess.fn.crossplane.io/workspace-resource: the-network-under-a-long-resource-name
  labels:
    crossplane.io/composite: an-xr-whose-name-is-too-long-to-fit-into-the-names-made-from-it
    gitaccess.fn.crossplane.io/provider-config: an-xr-whose-name-is-too-l-a-credential-with-a-name-pdsht7xvv3gb
  name: an-xr-whose-name-is-too-l-the-network-under-a-long-de3mpaepkcgx
  namespace: team-a
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Stack
    name: an-xr-whose-name-is-too-long-to-fit-into-the-names-made-from-it
    uid: ccd72c8a-4f45-53fc-b5ec-bc9a6d883b90
spec:
  by:
    apiVersion: tf.m.upbound.io/v1beta1
    kind: Workspace
    resourceSelector:
      matchControllerRef: true
      matchLabels:
        gitaccess.fn.crossplane.io/workspace: an-xr-whose-name-is-too-l-the-network-under-a-long-mfk2ymc6klhl
  of:
    apiVersion: tf.m.upbound.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: an-xr-whose-name-is-too-l-a-credential-with-a-name-pdsht7xvv3gb
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-the-network-under-a-long-lofs7sxhrzs6
    gitaccess.fn.crossplane.io/workspace-resource: the-network-under-a-long-resource-name
  labels:
    crossplane.io/composite: an-xr-whose-name-is-too-long-to-fit-into-the-names-made-from-it
    gitaccess.fn.crossplane.io/provider-config: an-xr-whose-name-is-too-l-a-credential-with-a-name-pdsht7xvv3gb
  name: an-xr-whose-name-is-too-l-the-network-under-a-long-lhuz367jszpj
  namespace: team-a
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Stack
    name: an-xr-whose-name-is-too-long-to-fit-into-the-names-made-from-it
    uid: ccd72c8a-4f45-53fc-b5ec-bc9a6d883b90
spec:
  by:
    apiVersion: tf.m.upbound.io/v1beta1
    kind: Workspace
    resourceSelector:
      matchControllerRef: true
      matchLabels:
        gitaccess.fn.crossplane.io/workspace: an-xr-whose-name-is-too-l-the-network-under-a-long-mfk2ymc6klhl
  of:
    apiVersion: v1
    kind: Secret
    resourceRef:
      name: an-xr-whose-name-is-too-l-a-credential-with-a-name-mrvberyfwsny
  replayDeletion: true
---
apiVersion: tf.m.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: the-network-under-a-long-resource-name
    gitaccess.fn.crossplane.io/credentials: A credential with a name that is longer
      than a hint
    gitaccess.fn.crossplane.io/rewritten: 'module was "https://gitlab.com/acme/modules/network.git":
      wrote it as git::https://, so that git downloads it; added ref=HEAD, as the
      provider fails without a ref'
  generateName: an-xr-whose-name-is-too-long-to-fit-into-the-names-made-from-it-
  labels:
    crossplane.io/composite: an-xr-whose-name-is-too-long-to-fit-into-the-names-made-from-it
    gitaccess.fn.crossplane.io/provider-config: an-xr-whose-name-is-too-l-a-credential-with-a-name-pdsht7xvv3gb
    gitaccess.fn.crossplane.io/workspace: an-xr-whose-name-is-too-l-the-network-under-a-long-mfk2ymc6klhl
  name: an-xr-whose-name-is-too-long-to-fit-into-the-names-49b4007d60e5
  namespace: team-a
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Stack
    name: an-xr-whose-name-is-too-long-to-fit-into-the-names-made-from-it
    uid: ccd72c8a-4f45-53fc-b5ec-bc9a6d883b90
spec:
  forProvider:
    env:
    - name: GIT_CONFIG_COUNT
      value: "2"
    - name: GIT_CONFIG_KEY_0
      value: url.https://gitlab.com/acme/modules/.insteadOf
    - name: GIT_CONFIG_VALUE_0
      value: ssh://git@gitlab.com/acme/modules/
    - name: GIT_CONFIG_KEY_1
      value: url.https://gitlab.com/acme/modules/.insteadOf
    - name: GIT_CONFIG_VALUE_1
      value: git@gitlab.com:acme/modules/
    module: git::https://gitlab.com/acme/modules/network.git?ref=HEAD
    source: Remote
  providerConfigRef:
    kind: ProviderConfig
    name: an-xr-whose-name-is-too-l-a-credential-with-a-name-pdsht7xvv3gb
