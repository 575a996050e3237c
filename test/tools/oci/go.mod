module github.com/function-git-access/function-git-access/test/tools/oci

go 1.26.0

require github.com/google/go-containerregistry v0.22.1
