apiVersion: v1
data:
  auth: b3BzOiQyYSQxMCR1TGtFWlZ5THF6ZFo2WVhaNXdLUFcuZGx2bG0vODFiNG84RmowZ01PbHI2OGFrWFFrSlFWYQpwcm94eTokMmEkMTAkRnE1ZnVFcHdYSFhZbjhKYjNCdXhqdXZadzN0T3dlZ21wNlJBOXZ2M2pjTWR0SVFuczMxSU8KcWE6JDJhJDEwJGVYSUpXc1FJSnhTODE0QkxzaHQzbC5mWGtvcG5ZWmh2SjlTc2xRbHBGZFV3cTlhaHVKa1BHCg==
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: gitaccess-htpasswd-demo-auth-nta7ka2huig6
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
