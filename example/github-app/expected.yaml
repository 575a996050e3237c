---
apiVersion: example.org/v1
kind: Platform
metadata:
  name: demo
spec:
  crossplane:
    resourceRefs:
    - apiVersion: argoproj.io/v1alpha1
      kind: Application
      name: apps
      namespace: argocd
    - apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      name: demo-app-ydxf43soc2ib-minted
      namespace: crossplane-system
    - apiVersion: generators.external-secrets.io/v1alpha1
      kind: GithubAccessToken
      name: demo-app-x2tvq5k53m2k
      namespace: crossplane-system
    - apiVersion: protection.crossplane.io/v1beta1
      kind: ClusterUsage
      name: demo-network-w6nvaruaa77r
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-config-app-rgsrmw47yqmr-4aro44gw26ri
      namespace: crossplane-system
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-config-app-rgsrmw47yqmr-po33kr43qvqw
      namespace: crossplane-system
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: demo-config-app-rgsrmw47yqmr-rudltdcu5xto
      namespace: crossplane-system
    - apiVersion: tf.upbound.io/v1beta1
      kind: ProviderConfig
      name: demo-app-4dnudnc62a3b
    - apiVersion: tf.upbound.io/v1beta1
      kind: Workspace
      name: demo-cc4617d494e9
    - apiVersion: v1
      kind: Secret
      name: demo-app-a2upyjhkatnh
      namespace: crossplane-system
    - apiVersion: v1
      kind: Secret
      name: demo-apps-pmofdpp7rstb
      namespace: argocd
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: serves 1 Workspace, 1 repository Secret, 1 Application
    reason: Available
    status: "True"
    type: GitAccessReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Unready resources: gitaccess-files-app-5w5osmwok2op-minted, network'
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    crossplane.io/composition-resource-name: apps
  labels:
    crossplane.io/composite: demo
  name: apps
  namespace: argocd
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  destination:
    namespace: default
    server: https://kubernetes.default.svc
  project: default
  source:
    path: k8s
    repoURL: https://github.com/acme/apps.git
---
apiVersion: v1
data:
  privateKey: LS0tLS1CRUdJTiBSU0EgUFJJVkFURSBLRVktLS0tLQpNSUlFcEFJQkFBS0NBUUVBejJLSGtKSnFRQWswWUVQSmdpeGFPYkJ4SnhmT3duWkVjazNWZ2k5Wmw1U2JNVndLCkJLd3F5aEh0Z252OVBiL1J0QW9HRWhrSzQ1b1owZ25vaHRaMjZOcTVKMmZWTTg5S3hCWGVtS0xCUGZOak5ibjUKMzJReDBjTkEyZzVTYVZsREs5dVBnM1U1c3d3aDhWci9wTEhLRUo5SmRjSk5hT2ZoUW81MXR2M24wNHJVYU1rSQpCVnJaK3VaZDhCeXFDL3BUSmlmeG9uc3JwK2FFQ2ZoWUh5eFk2V28xeEJHWFUyN3psS3RFWHFSNGhyN0J0ZlcyCmIrNUFRNENUc3hSaGhSN0RxVmNmbHpHVGNZOXJwWW1RU0pKK0Zkc0lpNWFJTkhOZjdxZ1lOZVp4bE1uRmhTRnUKY3lMNVJXY0FTTmtBNmRud0h4MldiK1Q3WStuQVNES1JTb2pTZFFJREFRQUJBb0lCQUM2MGNuSnhQd09IN3lkRQo3UE5ubUxSSVU5dHBoYk9PM2hCZURoa2hIOHkrOTRxUXYyTFpBVlA3NEtFVDJtOFhMWnVkN0VzVUg3c3RmK1lwClBCaHQ0VjdFcjVFNzFheXk0UlF6RnF3S2Izbkx3QXFnQlRHMXgzQ0Z5Q3V6c1FTdnlTeHQ2SzdDN2trd0VNN2gKM3hRUXhFQ2xGdTZ4NFN3Z21MOGNCVSsrZEFEVWFjMEYrWUtDQ21Najd1TTQzdXRGUkk2OHdHdFpLT0M4WDRhbgpraDBsRkxscUlnOEl2NStBeFF6NE9wL25IQ2wzTWZQV0NZNXpVODRXTG1QRmVyb21yN2FEUVVFWERvVU1Wbi9JCm1mTnBCbHBUQ1dQR0RjTmg5T0xETTFZaC8vVHRvZWJLdHFtMThRa2g1NkZ0VUVybjRnY0Q0djJBUUk1dmQ0Y2QKVVZqVVNPRUNnWUVBOWNBRlVSMzVMandXaWhyN3VkTGlCdzFwdGZLbjYwWlZXMW9ZVUJQR1ptejhyMlBZRmhSLwpDMzhCeGhTVDNFUURmdDBxWWtKdHROMnNZOFM3ZkViQ054VUZpT0VxOGJFcnQrcGoyb2FJNitRUFk5ZTN6YVM0CjdTK0VyK3AvUWJEQVVWZVhTeWhqeWtkZkkzbUlBQ2dscHp3R1RHOEhvZEdrbU5NdkFuZFFXQ1VDZ1lFQTJBamQKOXhhaTdxOHY4NTl1K0ZJUmNMekVZMGgrRHd1Mis3cVo1dUxpMjVkT1Z1aTJ3ZUJ4MmtQdTNLK1duNklHclhTMAozRXkxRmdiNnNXa1c5OU9FOEZOYzlsWGNkTVpWSDN1M1BMVnJaQllKZis5ZEVUNDBRWDRNOC9DcXN6TlY2OUNQCm5wMVN5cmlRNCtnaENuZEdXdExGWXhQQjczelFjMWJJMzJGWm1CRUNnWUVBcS9yOXZZN2tXMTdoeHpTckJaaDMKWmNnVk9xZmVxK0JFeS9GNUlsRTBmMm0yVEdmclNVaCt3R1Rac08ybHJIaE1tZlBkUFhhUG9BdWlJUkFFeFN3ZgpycnlmYXZOcFFrdGk5UXFyWnJyUUI0VkszK3lQVFBNQ0Y3c3hlSXI3RTlYR1FTYXpVbjJwbUYzcVRzRTJWQ1hFCmRBeWx1OGZYNTM3M1dad3hRZUNOOGFFQ2dZQlFWZ1BNNWRNVE5YeDhlVFo0QzNURzJydWhQQXo4cFZ1WGdzM0cKaVdyWlJBdnl6N2xlb1l0Vklsd0tIeFhCS1N5WWhrVFhnNEwzdlFLdXhLaXc0aXlXZmptY3RWTTA3YWdyL0FLcApCY0g0eHlVak9Tei93NFVGTWMyNVRTNzlVc0xKM1pYNjR3QXR1TExRdmJyRHZKVWlJeTBaNmZmOWlnbXVTb0NLCmFSWTdNUUtCZ1FDNUJrYUQvVkQ2b1JWZ3FnWWdkQjg0bEd1c1NpN3hFMXlFVjJPK2ZhYm9RZ3JqcU5vWllrYUgKcTVFWVByZXFqUW1IaWFOK0hVeE1MZWs4L0RmdytMZFpnTjlHTk0rbGNJd25CYU0vTk5LMU5BWUMrSm15TjlWaQppLzFma1dNYS9mdTd6aTkxQ2dkcjdsb0tZTExPR2Jtc3d4czkvYlBqWjNkelNGMlRtc1RjWFE9PQotLS0tLUVORCBSU0EgUFJJVkFURSBLRVktLS0tLQo=
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-appkey-app-4ae667w7tobh
  labels:
    crossplane.io/composite: demo
  name: demo-app-a2upyjhkatnh
  namespace: crossplane-system
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
---
apiVersion: tf.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-config-app-rgsrmw47yqmr
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-app-4dnudnc62a3b
  name: demo-app-4dnudnc62a3b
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
    secretRef:
      key: .git-credentials-minted
      name: demo-app-ydxf43soc2ib-minted
      namespace: crossplane-system
    source: Secret
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-files-app-5w5osmwok2op-minted
    gitaccess.fn.crossplane.io/recipes: '{"app":{"interval":"10m"}}'
    gitaccess.fn.crossplane.io/slots: .git-credentials https://github.com source+minted
      BN5UB6M3QYJW app
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-app-4dnudnc62a3b
  name: demo-app-ydxf43soc2ib-minted
  namespace: crossplane-system
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  dataFrom:
  - rewrite:
    - regexp:
        source: ^
        target: 2UXVDVUGLTZ2_
    sourceRef:
      generatorRef:
        apiVersion: generators.external-secrets.io/v1alpha1
        kind: GithubAccessToken
        name: demo-app-x2tvq5k53m2k
  refreshInterval: 10m
  target:
    name: demo-app-ydxf43soc2ib-minted
    template:
      data:
        .git-credentials-minted: |
          https://{{ $v := or (trimPrefix "\ufeff" (index . "2UXVDVUGLTZ2_username")) (trimPrefix "\ufeff" (index . "2UXVDVUGLTZ2_user")) (get (dict "glcbt-" "gitlab-ci-token" "gldt-" "" "ATBB" "" "dckr_" "" "" "x-access-token") (regexFind `^(glcbt-|gldt-|ATBB|dckr_|)` (trim (or (trimPrefix "\ufeff" (index . "2UXVDVUGLTZ2_password")) (regexReplaceAll `^"(.*)"$|^'(.*)'$` (trim (trimPrefix "\ufeff" (index . "2UXVDVUGLTZ2_token"))) "$1$2") "")))) | replace "\r" "" | trim }}{{ if or (not (regexMatch `^[^:\x00-\x1f]+$` $v)) (regexMatch `<path:|<no value>|^(<[A-Za-z_ -]+>|\$[A-Z]+_[A-Z0-9_]+|\$\{.*\}|\$\(.*\)|\{\{.*\}\}|%!.*\)|vault:\S+#\S+|null)$|^(ENC\[|op://|ref\+[a-z0-9]+://)` $v) }}{{ fail "the store has no valid username under username or user; correct it, or set the credential's keys" }}{{ end }}{{ $v | urlquery | replace "+" "%20" }}:{{ $v := or (trimPrefix "\ufeff" (index . "2UXVDVUGLTZ2_password")) (regexReplaceAll `^"(.*)"$|^'(.*)'$` (trim (trimPrefix "\ufeff" (index . "2UXVDVUGLTZ2_token"))) "$1$2") "" | replace "\r" "" | trimAll "\n" }}{{ if or (not (regexMatch `^[^\x00-\x1f]*[^\x00-\x20][^\x00-\x1f]*$` $v)) (regexMatch `<path:|<no value>|^(<[A-Za-z_ -]+>|\$[A-Z]+_[A-Z0-9_]+|\$\{.*\}|\$\(.*\)|\{\{.*\}\}|%!.*\)|vault:\S+#\S+|null)$|^(ENC\[|op://|ref\+[a-z0-9]+://)|^LS0tLS1CRUdJT|^-n |\\n$|^\\"|[\x{200b}-\x{200d}\x{2060}\x{feff}]` $v) (regexMatch `PRIVATE KEY|^"?\{\s*\\*"` $v) (regexMatch `^((?i:bearer|basic|token:?) |-e |[A-Z_]*(TOKEN|PASSWORD|PAT)=[^=]|[“‘]|\*+$|arn:aws|@Microsoft\.KeyVault\(|https?://)` $v) }}{{ fail "the store has no valid password under password or token; correct it, or set the credential's keys" }}{{ end }}{{ $v | urlquery | replace "+" "%20" }}@github.com
      engineVersion: v2
---
apiVersion: generators.external-secrets.io/v1alpha1
kind: GithubAccessToken
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-generator-app-6teyqcemym63
  labels:
    crossplane.io/composite: demo
  name: demo-app-x2tvq5k53m2k
  namespace: crossplane-system
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
spec:
  appID: "123456"
  auth:
    privateKey:
      secretRef:
        key: privateKey
        name: demo-app-a2upyjhkatnh
  installID: "7890123"
  permissions:
    contents: read
  repositories:
  - apps
  - network
---
apiVersion: v1
data:
  githubAppID: MTIzNDU2
  githubAppInstallationID: Nzg5MDEyMw==
  githubAppPrivateKey: LS0tLS1CRUdJTiBSU0EgUFJJVkFURSBLRVktLS0tLQpNSUlFcEFJQkFBS0NBUUVBejJLSGtKSnFRQWswWUVQSmdpeGFPYkJ4SnhmT3duWkVjazNWZ2k5Wmw1U2JNVndLCkJLd3F5aEh0Z252OVBiL1J0QW9HRWhrSzQ1b1owZ25vaHRaMjZOcTVKMmZWTTg5S3hCWGVtS0xCUGZOak5ibjUKMzJReDBjTkEyZzVTYVZsREs5dVBnM1U1c3d3aDhWci9wTEhLRUo5SmRjSk5hT2ZoUW81MXR2M24wNHJVYU1rSQpCVnJaK3VaZDhCeXFDL3BUSmlmeG9uc3JwK2FFQ2ZoWUh5eFk2V28xeEJHWFUyN3psS3RFWHFSNGhyN0J0ZlcyCmIrNUFRNENUc3hSaGhSN0RxVmNmbHpHVGNZOXJwWW1RU0pKK0Zkc0lpNWFJTkhOZjdxZ1lOZVp4bE1uRmhTRnUKY3lMNVJXY0FTTmtBNmRud0h4MldiK1Q3WStuQVNES1JTb2pTZFFJREFRQUJBb0lCQUM2MGNuSnhQd09IN3lkRQo3UE5ubUxSSVU5dHBoYk9PM2hCZURoa2hIOHkrOTRxUXYyTFpBVlA3NEtFVDJtOFhMWnVkN0VzVUg3c3RmK1lwClBCaHQ0VjdFcjVFNzFheXk0UlF6RnF3S2Izbkx3QXFnQlRHMXgzQ0Z5Q3V6c1FTdnlTeHQ2SzdDN2trd0VNN2gKM3hRUXhFQ2xGdTZ4NFN3Z21MOGNCVSsrZEFEVWFjMEYrWUtDQ21Najd1TTQzdXRGUkk2OHdHdFpLT0M4WDRhbgpraDBsRkxscUlnOEl2NStBeFF6NE9wL25IQ2wzTWZQV0NZNXpVODRXTG1QRmVyb21yN2FEUVVFWERvVU1Wbi9JCm1mTnBCbHBUQ1dQR0RjTmg5T0xETTFZaC8vVHRvZWJLdHFtMThRa2g1NkZ0VUVybjRnY0Q0djJBUUk1dmQ0Y2QKVVZqVVNPRUNnWUVBOWNBRlVSMzVMandXaWhyN3VkTGlCdzFwdGZLbjYwWlZXMW9ZVUJQR1ptejhyMlBZRmhSLwpDMzhCeGhTVDNFUURmdDBxWWtKdHROMnNZOFM3ZkViQ054VUZpT0VxOGJFcnQrcGoyb2FJNitRUFk5ZTN6YVM0CjdTK0VyK3AvUWJEQVVWZVhTeWhqeWtkZkkzbUlBQ2dscHp3R1RHOEhvZEdrbU5NdkFuZFFXQ1VDZ1lFQTJBamQKOXhhaTdxOHY4NTl1K0ZJUmNMekVZMGgrRHd1Mis3cVo1dUxpMjVkT1Z1aTJ3ZUJ4MmtQdTNLK1duNklHclhTMAozRXkxRmdiNnNXa1c5OU9FOEZOYzlsWGNkTVpWSDN1M1BMVnJaQllKZis5ZEVUNDBRWDRNOC9DcXN6TlY2OUNQCm5wMVN5cmlRNCtnaENuZEdXdExGWXhQQjczelFjMWJJMzJGWm1CRUNnWUVBcS9yOXZZN2tXMTdoeHpTckJaaDMKWmNnVk9xZmVxK0JFeS9GNUlsRTBmMm0yVEdmclNVaCt3R1Rac08ybHJIaE1tZlBkUFhhUG9BdWlJUkFFeFN3ZgpycnlmYXZOcFFrdGk5UXFyWnJyUUI0VkszK3lQVFBNQ0Y3c3hlSXI3RTlYR1FTYXpVbjJwbUYzcVRzRTJWQ1hFCmRBeWx1OGZYNTM3M1dad3hRZUNOOGFFQ2dZQlFWZ1BNNWRNVE5YeDhlVFo0QzNURzJydWhQQXo4cFZ1WGdzM0cKaVdyWlJBdnl6N2xlb1l0Vklsd0tIeFhCS1N5WWhrVFhnNEwzdlFLdXhLaXc0aXlXZmptY3RWTTA3YWdyL0FLcApCY0g0eHlVak9Tei93NFVGTWMyNVRTNzlVc0xKM1pYNjR3QXR1TExRdmJyRHZKVWlJeTBaNmZmOWlnbXVTb0NLCmFSWTdNUUtCZ1FDNUJrYUQvVkQ2b1JWZ3FnWWdkQjg0bEd1c1NpN3hFMXlFVjJPK2ZhYm9RZ3JqcU5vWllrYUgKcTVFWVByZXFqUW1IaWFOK0hVeE1MZWs4L0RmdytMZFpnTjlHTk0rbGNJd25CYU0vTk5LMU5BWUMrSm15TjlWaQppLzFma1dNYS9mdTd6aTkxQ2dkcjdsb0tZTExPR2Jtc3d4czkvYlBqWjNkelNGMlRtc1RjWFE9PQotLS0tLUVORCBSU0EgUFJJVkFURSBLRVktLS0tLQo=
  type: Z2l0
  url: aHR0cHM6Ly9naXRodWIuY29tL2FjbWUvYXBwcy5naXQ=
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-repo-apps-j2eyxujbc2df
    gitaccess.fn.crossplane.io/credentials: app
    gitaccess.fn.crossplane.io/from: BN5UB6M3QYJW
    gitaccess.fn.crossplane.io/origin: url
  labels:
    argocd.argoproj.io/secret-type: repository
    crossplane.io/composite: demo
  name: demo-apps-pmofdpp7rstb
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
    crossplane.io/composition-resource-name: gitaccess-usage-config-app-rgsrmw47yqmr-6ifftfiwzsnt
    gitaccess.fn.crossplane.io/origin: gitaccess-config-app-rgsrmw47yqmr
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-app-4dnudnc62a3b
  name: demo-config-app-rgsrmw47yqmr-rudltdcu5xto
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
      name: demo-app-4dnudnc62a3b
  of:
    apiVersion: v1
    kind: Secret
    resourceRef:
      name: demo-app-a2upyjhkatnh
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-config-app-rgsrmw47yqmr-aoo72djvt4l3
    gitaccess.fn.crossplane.io/origin: gitaccess-config-app-rgsrmw47yqmr
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-app-4dnudnc62a3b
  name: demo-config-app-rgsrmw47yqmr-4aro44gw26ri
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
      name: demo-app-4dnudnc62a3b
  of:
    apiVersion: generators.external-secrets.io/v1alpha1
    kind: GithubAccessToken
    resourceRef:
      name: demo-app-x2tvq5k53m2k
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-config-app-rgsrmw47yqmr-wz2elfehwcpi
    gitaccess.fn.crossplane.io/origin: gitaccess-config-app-rgsrmw47yqmr
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-app-4dnudnc62a3b
  name: demo-config-app-rgsrmw47yqmr-po33kr43qvqw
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
      name: demo-app-4dnudnc62a3b
  of:
    apiVersion: external-secrets.io/v1
    kind: ExternalSecret
    resourceRef:
      name: demo-app-ydxf43soc2ib-minted
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: ClusterUsage
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-usage-network-aovincqtu677
    gitaccess.fn.crossplane.io/origin: network
    gitaccess.fn.crossplane.io/workspace-resource: network
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-app-4dnudnc62a3b
  name: demo-network-w6nvaruaa77r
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
        gitaccess.fn.crossplane.io/workspace: demo-network-n6mh7uga6b2l
  of:
    apiVersion: tf.upbound.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: demo-app-4dnudnc62a3b
  replayDeletion: true
---
apiVersion: tf.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: network
    gitaccess.fn.crossplane.io/credentials: app
    gitaccess.fn.crossplane.io/rewritten: 'module was "https://github.com/acme/network.git":
      wrote it as git::https://, so that git downloads it; added ref=HEAD, as the
      provider fails without a ref'
  generateName: demo-
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-app-4dnudnc62a3b
    gitaccess.fn.crossplane.io/state: KKC6KPGAMJL2
    gitaccess.fn.crossplane.io/workspace: demo-network-n6mh7uga6b2l
  name: demo-cc4617d494e9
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
      value: "15"
    - name: GIT_CONFIG_KEY_0
      value: credential.https://github.com.helper
    - name: GIT_CONFIG_VALUE_0
      value: ""
    - name: GIT_CONFIG_KEY_1
      value: credential.https://github.com/acme/network.helper
    - name: GIT_CONFIG_VALUE_1
      value: '!f() { [ "$1" = get ] && echo ''url=https://github.com'' | GIT_CONFIG_COUNT=0
        GIT_TERMINAL_PROMPT=0 git credential fill | grep -E ''^(username|password)='';
        }; f'
    - name: GIT_CONFIG_KEY_2
      value: credential.https://github.com/acme/network.git.helper
    - name: GIT_CONFIG_VALUE_2
      value: '!f() { [ "$1" = get ] && echo ''url=https://github.com'' | GIT_CONFIG_COUNT=0
        GIT_TERMINAL_PROMPT=0 git credential fill | grep -E ''^(username|password)='';
        }; f'
    - name: GIT_CONFIG_KEY_3
      value: credential.https://github.com/acme/apps.helper
    - name: GIT_CONFIG_VALUE_3
      value: '!f() { [ "$1" = get ] && echo ''url=https://github.com'' | GIT_CONFIG_COUNT=0
        GIT_TERMINAL_PROMPT=0 git credential fill | grep -E ''^(username|password)='';
        }; f'
    - name: GIT_CONFIG_KEY_4
      value: credential.https://github.com/acme/apps.git.helper
    - name: GIT_CONFIG_VALUE_4
      value: '!f() { [ "$1" = get ] && echo ''url=https://github.com'' | GIT_CONFIG_COUNT=0
        GIT_TERMINAL_PROMPT=0 git credential fill | grep -E ''^(username|password)='';
        }; f'
    - name: GIT_CONFIG_KEY_5
      value: url.https://github.com/acme/network.git.insteadOf
    - name: GIT_CONFIG_VALUE_5
      value: ssh://git@github.com/acme/network.git
    - name: GIT_CONFIG_KEY_6
      value: url.https://github.com/acme/network.git.insteadOf
    - name: GIT_CONFIG_VALUE_6
      value: ssh://github.com/acme/network.git
    - name: GIT_CONFIG_KEY_7
      value: url.https://github.com/acme/network.git.insteadOf
    - name: GIT_CONFIG_VALUE_7
      value: git@github.com:acme/network.git
    - name: GIT_CONFIG_KEY_8
      value: url.https://github.com/acme/network.git.insteadOf
    - name: GIT_CONFIG_VALUE_8
      value: ssh://git@github.com:22/acme/network.git
    - name: GIT_CONFIG_KEY_9
      value: url.https://github.com/acme/network.git.insteadOf
    - name: GIT_CONFIG_VALUE_9
      value: ssh://github.com:22/acme/network.git
    - name: GIT_CONFIG_KEY_10
      value: url.https://github.com/acme/apps.git.insteadOf
    - name: GIT_CONFIG_VALUE_10
      value: ssh://git@github.com/acme/apps.git
    - name: GIT_CONFIG_KEY_11
      value: url.https://github.com/acme/apps.git.insteadOf
    - name: GIT_CONFIG_VALUE_11
      value: ssh://github.com/acme/apps.git
    - name: GIT_CONFIG_KEY_12
      value: url.https://github.com/acme/apps.git.insteadOf
    - name: GIT_CONFIG_VALUE_12
      value: git@github.com:acme/apps.git
    - name: GIT_CONFIG_KEY_13
      value: url.https://github.com/acme/apps.git.insteadOf
    - name: GIT_CONFIG_VALUE_13
      value: ssh://git@github.com:22/acme/apps.git
    - name: GIT_CONFIG_KEY_14
      value: url.https://github.com/acme/apps.git.insteadOf
    - name: GIT_CONFIG_VALUE_14
      value: ssh://github.com:22/acme/apps.git
    module: git::https://github.com/acme/network.git?ref=HEAD
    source: Remote
  providerConfigRef:
    name: demo-app-4dnudnc62a3b
