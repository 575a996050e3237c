# The same image that `make xpkg` embeds: one static binary, run as uid 2000.
ARG GO_IMAGE=docker.io/library/golang:1.26

FROM --platform=$BUILDPLATFORM ${GO_IMAGE} AS build
ARG TARGETARCH
ARG VERSION
ENV CGO_ENABLED=0 GOOS=linux GOARCH=${TARGETARCH} GOFLAGS="-trimpath -buildvcs=false"
WORKDIR /src
COPY go.mod go.sum ./
RUN ["go", "mod", "download"]
COPY input input
COPY fn fn
# The exec form expands no variables, so the version reaches the linker through GOFLAGS.
ENV GOFLAGS="${GOFLAGS} '-ldflags=-s -w -X github.com/function-git-access/function-git-access/fn/internal/serve.version=${VERSION}'"
RUN ["go", "build", "-o", "/function-git-access", "./fn/cmd/function-git-access-server"]

FROM scratch
COPY --from=build /function-git-access /function-git-access
USER 2000:2000
EXPOSE 9443
ENTRYPOINT ["/function-git-access"]
