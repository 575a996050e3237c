name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yaml

  release:
    needs: ci
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
      id-token: write # for keyless signing
    steps:
    - uses: actions/checkout@v4
      with: {persist-credentials: false}
    - uses: actions/setup-go@v5
      with: {go-version: "1.26", check-latest: true, cache: false}
    - uses: sigstore/cosign-installer@v3
    - uses: docker/login-action@v3
      with:
        registry: ghcr.io
        username: ${{ github.actor }}
        password: ${{ github.token }}
    - name: Build and push the package
      run: |
        repository="ghcr.io/${GITHUB_REPOSITORY,,}"
        make push VERSION="$GITHUB_REF_NAME" PACKAGE="$repository:$GITHUB_REF_NAME"
        digest=$(docker buildx imagetools inspect "$repository:$GITHUB_REF_NAME" --format '{{json .Manifest}}' | jq -r .digest)
        echo "PACKAGE=$repository@$digest" >> "$GITHUB_ENV"
    - uses: anchore/sbom-action@v0
      with:
        file: dist/amd64/function-git-access
        format: spdx-json
        output-file: dist/sbom.spdx.json
        upload-release-assets: false
    - name: Sign the package and attach its SBOM
      run: |
        cosign sign --yes --recursive "$PACKAGE"
        cosign attest --yes --type spdxjson --predicate dist/sbom.spdx.json "$PACKAGE"
    - name: Publish the release
      env:
        GH_TOKEN: ${{ github.token }}
      run: gh release create "$GITHUB_REF_NAME" --notes "The package is $PACKAGE" dist/*.xpkg dist/sbom.spdx.json
