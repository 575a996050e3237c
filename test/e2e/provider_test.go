//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/test/rig"
)

// journalModule records each create and destroy in a file.
const journalModule = `variable "journal" {}
resource "terraform_data" "thing" {
  input = var.journal
  provisioner "local-exec" { command = "echo created >> ${self.input}" }
  provisioner "local-exec" {
    when    = destroy
    command = "echo destroyed >> ${self.input}"
  }
}
`

type provider struct {
	*cluster
	forge *rig.Forge
}

func (c *cluster) realProvider(t *testing.T) {
	binary := os.Getenv("PROVIDER_TERRAFORM")
	if binary == "" {
		t.Skip("skipped the real provider: set PROVIDER_TERRAFORM to the path of a provider-terraform binary")
	}
	p := provider{cluster: c, forge: rig.NewForge(t)}
	p.forge.AddRepository("acme/network.git", rig.Login{Username: "deploy", Password: token}, map[string]string{"main.tf": journalModule})
	cmd := c.command(binary, "--poll=15s", "--poll-jitter=0")
	cmd.Env = append(cmd.Env, "HOME="+rig.ProviderHome(t), "XP_TF_DIR="+t.TempDir(), "CHECKPOINT_DISABLE=1", "GIT_SSL_CAINFO="+p.forge.CAFile, "GIT_TERMINAL_PROMPT=0")
	rig.Serve(t, cmd, providerAddress)
	c.apply(t, rig.SecretManifest("namespace: crossplane-system, name: by-hand",
		map[string]string{"file": "https://deploy:" + token + "@" + p.forge.Host() + "\n"})+`---
{apiVersion: tf.upbound.io/v1beta1, kind: ProviderConfig, metadata: {name: default}, spec: {configuration: `+p.backend("shared")+`}}
---
{apiVersion: tf.upbound.io/v1beta1, kind: ProviderConfig, metadata: {name: by-hand}, spec: {configuration: `+p.backend("hand")+`,
  credentials: [{filename: .git-credentials, source: Secret, secretRef: {namespace: crossplane-system, name: by-hand, key: file}}]}}`)
	for name, scenario := range map[string]func(*testing.T){"DeleteXR": p.deleteXR, "DropWorkspace": p.dropWorkspace, "AddStep": p.addStep} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			scenario(t)
		})
	}
}

// The provider is not in a pod, so the backend needs the kubeconfig.
func (p provider) backend(suffix string) string {
	return rig.Quote(fmt.Sprintf("terraform {\n backend \"kubernetes\" {\n secret_suffix = %q\n namespace = \"crossplane-system\"\n config_path = %q\n }\n}\n", suffix, p.kubeconfig))
}

func (p provider) credentials() string {
	return `credentials: [{name: step, shareWithXRNamespace: true, scopes: ["` + p.forge.URL + `/acme/"]}], `
}

func journalled(t *testing.T, source string) (spec string, await func(want string)) {
	t.Helper()
	journal := filepath.Join(t.TempDir(), "journal")
	spec = fmt.Sprintf(`forProvider: {source: Remote, module: %q, vars: [{key: journal, value: %q}]}`, source, journal)
	return spec, func(want string) {
		t.Helper()
		eventually(t, "the journal reads "+want, func() error {
			content, _ := os.ReadFile(journal)
			return expect(strings.Join(strings.Fields(string(content)), " ") == want, "it reads "+string(content))
		})
	}
}

func (x xr) awaitApplied() {
	x.t.Helper()
	x.settle()
	x.awaitCondition(x.t, "Ready", "True", "", refOf(x.only("Workspace"))...)
}

func (p provider) deleteXR(t *testing.T) {
	for _, cascade := range []string{"background", "foreground"} {
		t.Run(cascade, func(t *testing.T) {
			t.Parallel()
			spec, awaitJournal := journalled(t, p.forge.URL+"/acme/network.git")
			x := xr{p.cluster, t, "Platform", "", "real-" + cascade, workspace("tf.upbound.io", "", spec)}
			x.compose(p.credentials() + "terraform: {}")
			x.set("")
			x.awaitApplied()
			awaitJournal("created")
			x.delete(cascade)
			awaitJournal("created destroyed")
			x.awaitNothingComposed()
		})
	}
}

func (p provider) dropWorkspace(t *testing.T) {
	spec, awaitJournal := journalled(t, p.forge.URL+"/acme/network/-/tree/main")
	x := xr{p.cluster, t, "Stack", "team-a", "real-drop", workspace("tf.m.upbound.io", "", spec)}
	x.compose(p.credentials() + "terraform: {providerConfig: {configuration: " + p.backend("drop") + "}}")
	x.set("")
	x.awaitApplied()
	x.set("dropped: true")
	awaitJournal("created destroyed")
	x.awaitNothingComposed()
}

func (p provider) addStep(t *testing.T) {
	spec, awaitJournal := journalled(t, "git::"+p.forge.URL+"/acme/network.git?ref=main")
	x := xr{p.cluster, t, "Platform", "", "real-add", workspace("tf.upbound.io", "", spec+", providerConfigRef: {name: by-hand}")}
	x.compose("")
	x.set("")
	awaitJournal("created")

	x.compose(p.credentials() + "terraform: {providerConfig: {}}")
	x.await("Synced", "False", "would get another state backend")

	x.compose(p.credentials() + "terraform: {}")
	x.awaitApplied()
	eventually(t, "the provider has reconciled the Workspace on its new config", func() error {
		w := x.only("Workspace")
		for _, c := range w.Items("status.conditions") {
			if c.Text("type") == "Synced" && c.Text("status") == "True" && w.Text("spec.providerConfigRef.name") != "by-hand" &&
				c.Get("observedGeneration").GetNumberValue() == w.Get("metadata.generation").GetNumberValue() {
				return nil
			}
		}
		return expect(false, rig.ToJSON(w.Struct))
	})
	x.delete("background")
	// A lost state would show as a second create.
	awaitJournal("created destroyed")
	x.awaitNothingComposed()
}
