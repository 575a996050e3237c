package main

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/test/rig"
)

func TestNothingThatDownloadsIsLinked(t *testing.T) {
	linked := rig.Must(t, exec.Command("go", "list", "-deps", "."))
	if !strings.Contains(linked, "google.golang.org/grpc\n") {
		t.Fatalf("this is not the list of packages: %s", linked)
	}
	for name := range strings.Lines(linked) {
		for _, banned := range []string{
			"github.com/hashicorp/go-getter", "github.com/aws/", "cloud.google.com/", "google.golang.org/api/",
			"github.com/Azure/", "k8s.io/client-go", "k8s.io/api/", "os/exec",
		} {
			if strings.HasPrefix(name, banned) {
				t.Errorf("the server links %s", strings.TrimSpace(name))
			}
		}
	}
}
