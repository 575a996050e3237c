package model

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/test/rig"
)

// An owner has repositories, and a credential of the same name whose scope
// covers them. Two share a host, so that Workspaces need git's helpers.
type owner struct{ name, host string }

var (
	owners = []owner{{"red", "one.test"}, {"green", "one.test"}, {"blue", "two.test"}}
	// public has no credential.
	public = owner{"public", "three.test"}
)

func (o owner) scope() string { return "https://" + o.host + "/" + o.name + "/" }

// tokenPrefix starts each token that the owner ever has.
func (o owner) tokenPrefix() string { return rig.Marker + "-" + o.name + "-" }

// A credential is an owner's entry in the input, with its Secret.
type credential struct {
	listed bool
	// scopeInSecret leaves the input without scopes, so that they vanish with the Secret.
	scopeInSecret bool
	nested        bool

	missing, damaged bool
	// shutOut is true if the Secret, which the XR names, does not admit the tenant.
	shutOut   bool
	rotations int

	// switchedOff leaves the entry in the input, under a condition that does not hold.
	switchedOff bool
	// inJSON keeps the token in JSON, where a path finds it.
	inJSON bool
	// generated has a generator give Terraform its token. Argo CD then has an entry of its own.
	generated bool
}

// A workspace is one of the earlier step. With one source it is Remote, and
// with more Inline.
type workspace struct {
	sources []owner
	// stateKey, if set, is that of a backend in the Inline module.
	stateKey string
}

// A world is what users have written: the XR, its Composition, and the Secrets
// and the config that these refer to.
type world struct {
	namespaced  bool
	credentials map[owner]*credential

	workspaces   map[string]workspace
	applications map[string]owner

	terraform, argocd bool
	declaresConfig    bool
	// awaitsEntry adds a repository whose URL is never known.
	awaitsEntry bool
	noUsages    bool
	// unselected is a Workspace that the selector leaves out.
	unselected string
	// suffix is that of the declared backend, and originalKey that of the original config's.
	suffix, originalKey string
	guardIsOff          bool
	// team is a label for all that is composed.
	team string
	// trustsVault trusts the namespace that the XR names, which changes nothing that a Secret states.
	trustsVault bool
}

// A namespaced XR is in Argo CD's namespace, so that it can compose for it directly.
const (
	xrNamespace     = "argocd"
	secretNamespace = "vault"
)

func (w *world) token(o owner) string { return fmt.Sprint(o.tokenPrefix(), w.credentials[o].rotations) }

func (w *world) metadata(name string) string {
	if w.namespaced {
		return "{name: " + name + ", namespace: " + xrNamespace + "}"
	}
	return "{name: " + name + "}"
}

func (w *world) apiVersion() string {
	if w.namespaced {
		return "tf.m.upbound.io/v1beta1"
	}
	return "tf.upbound.io/v1beta1"
}

func (w *world) xr() string {
	return "{apiVersion: example.org/v1, kind: X, metadata: " + w.metadata("demo") + ", " +
		"spec: {crossplane: {compositionRevisionRef: {name: c}}, vault: " + secretNamespace + "}}"
}

// isWithdrawn and isAvailable say how an owner's credential stands. Otherwise it is missing or damaged.
func (w *world) isWithdrawn(o owner) bool {
	c := w.credentials[o]
	return !c.listed || c.switchedOff || c.shutOut && !c.missing
}

func (w *world) isAvailable(o owner) bool {
	c := w.credentials[o]
	return c != nil && !w.isWithdrawn(o) && !c.missing && !c.damaged
}

func (w *world) input() string {
	var credentials, nested []string
	for _, o := range owners {
		c := w.credentials[o]
		if !c.listed {
			continue
		}
		credentials = append(credentials, c.entriesFor(o)...)
		if c.nested && !c.switchedOff {
			nested = append(nested, o.name)
		}
	}
	input := "credentials: [" + strings.Join(credentials, ", ") + "]\ncomposed: {labels: {team: '" + w.team + "'}}\n"
	if w.trustsVault {
		input += "trustedPaths: [xr.spec.vault]\n"
	}
	switch {
	case w.argocd && w.awaitsEntry:
		input += "argocd: {repositories: [{url: 'https://one.test/$(resources[never].status.path)'}]}\n"
	case w.argocd:
		input += "argocd: {}\n"
	}
	if w.terraform {
		input += w.terraformSection(nested)
	}
	return input
}

func (c *credential) entriesFor(o owner) []string {
	common := fmt.Sprintf("shareWithXRNamespace: true, unless: '$(xr.spec.absent:-$(env.absent:-%t))', ", c.switchedOff)
	if !c.scopeInSecret {
		common += "scopes: ['" + o.scope() + "'], "
	}
	stored := common + "from: {secret: {namespace: $(xr.spec.vault), name: " + o.name + "}}"
	if c.inJSON {
		stored += ", keys: {password: 'config.tokens[0]'}"
	}
	if !c.generated {
		return []string{"{name: " + o.name + ", " + stored + "}"}
	}
	return []string{
		"{name: " + o.name + "-argocd, consumers: [argocd], " + stored + "}",
		"{name: " + o.name + ", consumers: [terraform], " + common +
			"from: {externalSecret: {generatorRef: {kind: ClusterGenerator, name: " + o.name + "}}}}",
	}
}

func (w *world) terraformSection(nested []string) string {
	section := fmt.Sprintf("terraform:\n  nestedCredentials: [%s]\n  usages: %t\n  allowBackendChange: %t\n",
		strings.Join(nested, ", "), !w.noUsages, w.guardIsOff)
	if w.declaresConfig {
		section += "  providerConfig: {backend: {suffix: '" + w.suffix + "'}}\n"
	}
	if w.unselected != "" {
		selected := slices.DeleteFunc(slices.Sorted(maps.Keys(w.workspaces)),
			func(key string) bool { return key == w.unselected })
		section += "  workspaces: {names: [" + strings.Join(append(selected, "none"), ", ") + "]}\n"
	}
	return section
}

// earlier returns the resources of the earlier step.
func (w *world) earlier() string {
	var resources strings.Builder
	config := "{name: default}"
	if w.namespaced {
		config = "{name: default, kind: ProviderConfig}"
	}
	for key, workspace := range w.workspaces {
		fmt.Fprintf(&resources, "%s: {apiVersion: %s, kind: Workspace, spec: {providerConfigRef: %s, forProvider: %s}}\n",
			key, w.apiVersion(), config, workspace.forProvider())
	}
	for key, o := range w.applications {
		fmt.Fprintf(&resources, "%[1]s: {apiVersion: argoproj.io/v1alpha1, kind: Application, "+
			"metadata: {name: %[1]s, namespace: argocd, finalizers: [f]}, "+
			"spec: {project: default, source: {repoURL: '%[2]sapps.git'}}}\n",
			key, o.scope())
	}
	return resources.String()
}

func (ws workspace) forProvider() string {
	if len(ws.sources) == 1 {
		return "{source: Remote, module: '" + ws.sources[0].scope() + "module.git'}"
	}
	var code strings.Builder
	if ws.stateKey != "" {
		fmt.Fprintf(&code, "terraform {\n  backend \"s3\" {\n    key = %q\n  }\n}\n", ws.stateKey)
	}
	for i, o := range ws.sources {
		fmt.Fprintf(&code, "module \"m%d\" {\n  source = \"git::%smodule.git\"\n}\n", i, o.scope())
	}
	return "{source: Inline, module: " + rig.Quote(code.String()) + "}"
}

// objects returns what users keep in the cluster.
func (w *world) objects() string {
	return w.secrets() + fmt.Sprintf(
		"---\n{apiVersion: %s, kind: ProviderConfig, metadata: %s, spec: {configuration: %s}}\n",
		w.apiVersion(), w.metadata("default"), rig.Quote(w.originalBackend()))
}

func (w *world) originalBackend() string {
	return "terraform {\n  backend \"s3\" {\n    key = \"" + w.originalKey + "\"\n  }\n}\n"
}

func (w *world) secrets() string {
	objects := ""
	for _, o := range owners {
		data := map[string]string{"url": o.scope(), "token": w.token(o)}
		if w.credentials[o].damaged {
			data["token"] = "<no value>"
		}
		if w.credentials[o].inJSON {
			data = map[string]string{"url": o.scope(), "config": `{"tokens": [` + rig.Quote(data["token"]) + `]}`}
		}
		admitted := "*"
		if w.credentials[o].shutOut {
			admitted = "others"
		}
		if !w.credentials[o].missing {
			objects += rig.SecretManifest("namespace: "+secretNamespace+", name: "+o.name+
				", annotations: {gitaccess.fn.crossplane.io/allowed-namespaces: '"+admitted+"'}", data)
		}
	}
	return objects
}
