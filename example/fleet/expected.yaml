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
      name: demo-01df2ccce6e1
    - apiVersion: kubernetes.crossplane.io/v1alpha2
      kind: Object
      name: demo-apps-kjfgcilb67ky
    - apiVersion: kubernetes.crossplane.io/v1alpha2
      kind: Object
      name: demo-apps-vgowauvip3lq
    - apiVersion: kubernetes.crossplane.io/v1alpha2
      kind: Object
      name: demo-ff526faf2cac
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: serves 2 repository Secrets, 2 Applications
    reason: Available
    status: "True"
    type: GitAccessReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Unready resources: apps-east, apps-west, gitaccess-repo-apps-6jafclunzzwe-external,
      and 1 more'
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: kubernetes.crossplane.io/v1alpha2
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: apps-east
  generateName: demo-
  labels:
    crossplane.io/composite: demo
  name: demo-01df2ccce6e1
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  deletionPolicy: Orphan
  forProvider:
    manifest:
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata:
        name: apps
        namespace: argocd
      spec:
        destination:
          namespace: default
          server: https://kubernetes.default.svc
        project: default
        source:
          path: k8s
          repoURL: https://gitlab.com/acme/apps.git
  providerConfigRef:
    name: east
---
apiVersion: kubernetes.crossplane.io/v1alpha2
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: apps-west
  generateName: demo-
  labels:
    crossplane.io/composite: demo
  name: demo-ff526faf2cac
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  deletionPolicy: Orphan
  forProvider:
    manifest:
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata:
        name: apps
        namespace: argocd
      spec:
        destination:
          namespace: default
          server: https://kubernetes.default.svc
        project: default
        source:
          path: k8s
          repoURL: https://gitlab.com/acme/apps.git
  providerConfigRef:
    name: west
---
apiVersion: kubernetes.crossplane.io/v1alpha2
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-apps-6jafclunzzwe-external
    gitaccess.fn.crossplane.io/credentials: apps
    gitaccess.fn.crossplane.io/from: 3GFMBXGCAE5Q
    gitaccess.fn.crossplane.io/origin: url
    gitaccess.fn.crossplane.io/orphaned-with: apps-west
  labels:
    crossplane.io/composite: demo
    fleet: prod
  name: demo-apps-vgowauvip3lq
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  deletionPolicy: Orphan
  forProvider:
    manifest:
      apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      metadata:
        annotations:
          gitaccess.fn.crossplane.io/credentials: apps
          gitaccess.fn.crossplane.io/from: 3GFMBXGCAE5Q
          gitaccess.fn.crossplane.io/orphaned-with: apps-west
        labels:
          fleet: prod
        name: demo-apps-vgowauvip3lq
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
          name: demo-apps-vgowauvip3lq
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
              url: https://gitlab.com/acme/apps.git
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
                fleet: prod
  providerConfigRef:
    name: west
  readiness:
    policy: DeriveFromObject
---
apiVersion: kubernetes.crossplane.io/v1alpha2
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-apps-newad6mbmxue-external
    gitaccess.fn.crossplane.io/credentials: apps
    gitaccess.fn.crossplane.io/from: 3GFMBXGCAE5Q
    gitaccess.fn.crossplane.io/origin: url
    gitaccess.fn.crossplane.io/orphaned-with: apps-east
  labels:
    crossplane.io/composite: demo
    fleet: prod
  name: demo-apps-kjfgcilb67ky
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  deletionPolicy: Orphan
  forProvider:
    manifest:
      apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      metadata:
        annotations:
          gitaccess.fn.crossplane.io/credentials: apps
          gitaccess.fn.crossplane.io/from: 3GFMBXGCAE5Q
          gitaccess.fn.crossplane.io/orphaned-with: apps-east
        labels:
          fleet: prod
        name: demo-apps-kjfgcilb67ky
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
          name: demo-apps-kjfgcilb67ky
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
              url: https://gitlab.com/acme/apps.git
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
                fleet: prod
  providerConfigRef:
    name: east
  readiness:
    policy: DeriveFromObject
