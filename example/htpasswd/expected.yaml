---
apiVersion: example.org/v1
kind: Platform
metadata:
  name: demo
spec:
  crossplane:
    resourceRefs:
    - apiVersion: v1
      kind: Secret
      name: demo-auth
      namespace: ingress
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: serves 1 htpasswd file
    reason: Available
    status: "True"
    type: GitAccessReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Available
    status: "True"
    type: Ready
---
apiVersion: v1
data:
  auth: b3BzOiQyYSQxMCR1TGtFWlZ5THF6ZFo2WVhaNXdLUFcuZGx2bG0vODFiNG84RmowZ01PbHI2OGFrWFFrSlFWYQpwcm94eTokMmEkMTAkRnE1ZnVFcHdYSFhZbjhKYjNCdXhqdXZadzN0T3dlZ21wNlJBOXZ2M2pjTWR0SVFuczMxSU8KcWE6JDJhJDEwJGVYSUpXc1FJSnhTODE0QkxzaHQzbC5mWGtvcG5ZWmh2SjlTc2xRbHBGZFV3cTlhaHVKa1BHCg==
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-htpasswd-demo-auth-nta7ka2huig6
    gitaccess.fn.crossplane.io/lines: ETVCHJZ2OA4J.CMJQBGM46VGT*1 KFPKQFOTTRC4.VZ7EDMOQSO4W*1
      ETVCHJZ2OA4J.CMJQBGM46VGT*1
    gitaccess.fn.crossplane.io/origin: QIQQH7BUYZSU
  labels:
    crossplane.io/composite: demo
  name: demo-auth
  namespace: ingress
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Platform
    name: demo
    uid: 29ce62a9-61cd-5ee1-b4c9-777b5a14b044
