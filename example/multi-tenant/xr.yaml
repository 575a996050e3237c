apiVersion: example.org/v1
kind: Stack
metadata:
  name: demo
  namespace: team-a
spec:
  crossplane:
    compositionRef: {name: multi-tenant}
  repositories:
  - {name: shop, url: "https://github.com/team-a/shop.git", secretName: shop-token}
