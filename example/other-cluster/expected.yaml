---
apiVersion: example.org/v1
kind: Platform
metadata:
  name: demo
spec:
  crossplane:
    resourceRefs:
    - apiVersion: kubernetes.crossplane.io/v1alpha2
      kind: Object
      name: demo-bootstrap-jdp5av6lggub
    - apiVersion: kubernetes.crossplane.io/v1alpha2
      kind: Object
      name: demo-bootstrap-xm4b5ktlkpsi
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: serves 1 repository Secret, 1 Application
    reason: Available
    status: "True"
    type: GitAccessReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Unready resources: gitaccess-app-bootstrap-pmpk46442yuq, gitaccess-repo-bootstrap-4dhleryqzx5b-external'
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: kubernetes.crossplane.io/v1alpha2
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-app-bootstrap-pmpk46442yuq
  labels:
    crossplane.io/composite: demo
  name: demo-bootstrap-xm4b5ktlkpsi
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  forProvider:
    manifest:
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata:
        name: demo-bootstrap-xm4b5ktlkpsi
        namespace: argocd
      spec:
        destination:
          namespace: argocd
          server: https://kubernetes.default.svc
        project: default
        source:
          path: k8s
          repoURL: https://gitlab.com/acme/bootstrap.git
          targetRevision: HEAD
        syncPolicy:
          automated: {}
  providerConfigRef:
    name: workload-cluster
---
apiVersion: kubernetes.crossplane.io/v1alpha2
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-bootstrap-4dhleryqzx5b-external
    gitaccess.fn.crossplane.io/credentials: apps
    gitaccess.fn.crossplane.io/from: LYDF7HDR5JMX
    gitaccess.fn.crossplane.io/origin: url
  labels:
    crossplane.io/composite: demo
  name: demo-bootstrap-jdp5av6lggub
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  forProvider:
    manifest:
      apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      metadata:
        annotations:
          gitaccess.fn.crossplane.io/credentials: apps
          gitaccess.fn.crossplane.io/from: LYDF7HDR5JMX
        name: demo-bootstrap-jdp5av6lggub
        namespace: argocd
      spec:
        dataFrom:
        - extract:
            key: prod/eks/argocd-token
        refreshInterval: 5m
        secretStoreRef:
          kind: ClusterSecretStore
          name: aws
        target:
          name: demo-bootstrap-jdp5av6lggub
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
              type: git
              url: https://gitlab.com/acme/bootstrap.git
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
    name: workload-cluster
  readiness:
    policy: DeriveFromObject
