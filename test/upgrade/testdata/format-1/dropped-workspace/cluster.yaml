# What the cluster holds. Every credential here is made up.
apiVersion: v1
kind: Secret
metadata:
  name: gitlab-token
  namespace: crossplane-system
data:
  token: ZXhhbXBsZS10b2tlbi93aXRoQG9kZDpjaGFycw==  # example-token/with@odd:chars
---
apiVersion: tf.upbound.io/v1beta1
kind: Workspace
metadata:
  annotations:
    crossplane.io/composition-resource-name: network
    gitaccess.fn.crossplane.io/credentials: gitlab
    gitaccess.fn.crossplane.io/rewritten: 'module was "https://gitlab.com/acme/network.git":
      wrote it as git::https://, so that git downloads it; added ref=HEAD, as the
      provider fails without a ref'
  labels:
    crossplane.io/composite: demo
    gitaccess.fn.crossplane.io/provider-config: demo-gitlab-aujra2vm6e7j
  name: demo-network
spec:
  forProvider:
    env:
    - name: GIT_CONFIG_COUNT
      value: "2"
    - name: GIT_CONFIG_KEY_0
      value: url.https://gitlab.com/acme/.insteadOf
    - name: GIT_CONFIG_VALUE_0
      value: ssh://git@gitlab.com/acme/
    - name: GIT_CONFIG_KEY_1
      value: url.https://gitlab.com/acme/.insteadOf
    - name: GIT_CONFIG_VALUE_1
      value: git@gitlab.com:acme/
    module: git::https://gitlab.com/acme/network.git?ref=HEAD
    source: Remote
  providerConfigRef:
    name: demo-gitlab-aujra2vm6e7j
