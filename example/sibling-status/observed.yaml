apiVersion: tf.upbound.io/v1beta1
kind: Workspace
metadata:
  name: demo-shop
  annotations:
    crossplane.io/composition-resource-name: repo-shop
status:
  atProvider:
    outputs: {url: "https://gitlab.com/acme/shop.git"}
