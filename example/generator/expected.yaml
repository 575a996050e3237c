---
apiVersion: example.org/v1
kind: Platform
metadata:
  name: demo
spec:
  crossplane:
    resourceRefs:
    - apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      name: demo-charts-onepsvia5efo
      namespace: argocd
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: serves 1 repository Secret
    reason: Available
    status: "True"
    type: GitAccessReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Unready resources: gitaccess-repo-charts-5x5canlyhd4i-external'
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-charts-5x5canlyhd4i-external
    gitaccess.fn.crossplane.io/credentials: ecr
    gitaccess.fn.crossplane.io/from: KTUJDQXDUEZV
    gitaccess.fn.crossplane.io/origin: url
  labels:
    crossplane.io/composite: demo
  name: demo-charts-onepsvia5efo
  namespace: argocd
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  dataFrom:
  - sourceRef:
      generatorRef:
        kind: ClusterGenerator
        name: ecr
  refreshInterval: 1h
  target:
    name: demo-charts-onepsvia5efo
    template:
      data:
        enableOCI: "true"
        name: 111122223333-dkr-ecr-eu-west-1-amazonaws-com-charts
        password: '{{ $v := or (trimPrefix "\ufeff" (index . "password")) (regexReplaceAll
          `^"(.*)"$|^''(.*)''$` (trim (trimPrefix "\ufeff" (index . "token"))) "$1$2")
          "" | replace "\r" "" | trimAll "\n" }}{{ if (regexMatch `(?s)^\s*\{.*"service_account"`
          $v) }}{{ $v = replace "\n" "" $v }}{{ end }}{{ if or (not (regexMatch `^[^\x00-\x1f]*[^\x00-\x20][^\x00-\x1f]*$`
          $v)) (regexMatch `<path:|<no value>|^(<[A-Za-z_ -]+>|\$[A-Z]+_[A-Z0-9_]+|\$\{.*\}|\$\(.*\)|\{\{.*\}\}|%!.*\)|vault:\S+#\S+|null)$|^(ENC\[|op://|ref\+[a-z0-9]+://)|^LS0tLS1CRUdJT|^-n
          |\\n$|^\\"|[\x{200b}-\x{200d}\x{2060}\x{feff}]` $v) (and (regexMatch `PRIVATE
          KEY|^"?\{\s*\\*"` $v) (not (regexMatch `(?s)^\s*\{.*"service_account"` $v)))
          (regexMatch `^((?i:bearer|basic|token:?) |-e |[A-Z_]*(TOKEN|PASSWORD|PAT)=[^=]|[“‘]|\*+$|arn:aws|@Microsoft\.KeyVault\(|https?://)`
          $v) }}{{ fail "the generator has no valid password under password or token;
          correct it, or set the credential''s keys" }}{{ end }}{{ $v }}'
        type: helm
        url: 111122223333.dkr.ecr.eu-west-1.amazonaws.com/charts
        username: '{{ $v := or (trimPrefix "\ufeff" (index . "username")) (trimPrefix
          "\ufeff" (index . "user")) (get (dict "glcbt-" "gitlab-ci-token" "gldt-"
          "" "ATBB" "" "dckr_" "" "" "AWS") (regexFind `^(glcbt-|gldt-|ATBB|dckr_|)`
          (trim (or (trimPrefix "\ufeff" (index . "password")) (regexReplaceAll `^"(.*)"$|^''(.*)''$`
          (trim (trimPrefix "\ufeff" (index . "token"))) "$1$2") "")))) | replace
          "\r" "" | trim }}{{ if or (not (regexMatch `^[^:\x00-\x1f]+$` $v)) (regexMatch
          `<path:|<no value>|^(<[A-Za-z_ -]+>|\$[A-Z]+_[A-Z0-9_]+|\$\{.*\}|\$\(.*\)|\{\{.*\}\}|%!.*\)|vault:\S+#\S+|null)$|^(ENC\[|op://|ref\+[a-z0-9]+://)`
          $v) }}{{ fail "the generator has no valid username under username or user;
          correct it, or set the credential''s keys" }}{{ end }}{{ $v }}'
      engineVersion: v2
      metadata:
        labels:
          argocd.argoproj.io/secret-type: repository
