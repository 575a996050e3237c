apiVersion: example.org/v1
kind: Stack
metadata:
  name: demo
  namespace: team-a
spec:
  module: https://gitlab.com/acme/teams/team-a/infra.git?ref=v3
  repositories:
  - {name: shop, url: "https://github.com/team-a/shop.git", secretName: shop-token}
