name: CI

on:
  push:
    branches: [main]
  pull_request: {}
  workflow_call: {}

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
    - uses: actions/checkout@v4
      with: {persist-credentials: false}
    - uses: actions/setup-go@v5
      with: {go-version: "1.26", check-latest: true, cache-dependency-path: "**/go.sum"}
    - uses: mamba-org/setup-micromamba@v2
    - name: Download the CRDs that output is validated against
      run: |
        download() { # repository, commit, directory, file pattern
          mkdir -p "$RUNNER_TEMP/crds/$3"
          curl --fail --silent --show-error --location "https://github.com/$1/archive/$2.tar.gz" |
            tar -xz -C "$RUNNER_TEMP/crds/$3" --wildcards --transform 's|.*/||' "*/$4"
        }
        download crossplane-contrib/provider-terraform ac44778 provider-terraform 'package/crds/*.yaml'
        download upbound/provider-opentofu d31cb87 provider-opentofu 'package/crds/*.yaml'
        download crossplane-contrib/provider-kubernetes 350ef9a provider-kubernetes 'package/crds/*_objects.yaml'
        download argoproj/argo-cd 37ee0097cf argo-cd 'manifests/crds/*-crd.yaml'
        download external-secrets/external-secrets cc5bfbc22 external-secrets 'config/crd/bases/external-secrets.io_externalsecrets.yaml'
    - name: Run every check
      run: sudo --preserve-env env "PATH=$PATH" "CRD_DIR=$RUNNER_TEMP/crds" bash .ci/run
