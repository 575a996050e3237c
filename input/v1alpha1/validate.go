package v1alpha1

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// A validator collects errors. They quote no value, which could be a secret
// pasted into the wrong field.
type validator struct{ errs field.ErrorList }

func (v *validator) refuseIf(bad bool, path *field.Path, detail string) {
	if bad {
		v.errs = append(v.errs, field.Forbidden(path, detail))
	}
}

func (v *validator) require(value string, path *field.Path, what string) {
	if value == "" {
		v.errs = append(v.errs, field.Required(path, "is required; give "+what))
	}
}

func (v *validator) oneOf(value string, path *field.Path, allowed ...string) {
	if !slices.Contains(allowed, value) {
		v.refuseIf(true, path, "must be one of "+strings.Join(allowed, ", "))
	}
}

// Validate checks the structure of a defaulted input. Strings that can hold
// references are checked where they are expanded.
func (in *GitAccess) Validate() field.ErrorList {
	v := &validator{}
	v.refuseIf(in.APIVersion != APIVersion, field.NewPath("apiVersion"), "must be "+APIVersion)
	v.refuseIf(in.Kind != Kind, field.NewPath("kind"), "must be "+Kind)
	for i, c := range in.Credentials {
		v.credential(c, field.NewPath("credentials").Index(i))
	}
	if in.Terraform != nil {
		v.terraform(in.Terraform, field.NewPath("terraform"))
	}
	if in.ArgoCD != nil {
		v.argoCD(in.ArgoCD, field.NewPath("argocd"))
	}
	for i, h := range in.Htpasswd {
		v.htpasswd(h, field.NewPath("htpasswd").Index(i))
	}
	return v.errs
}

func (v *validator) repeat(r Repeat, path *field.Path) {
	v.refuseIf(r.Optional && r.ForEach == "", path.Child("optional"), "applies only to forEach; remove it")
}

func (v *validator) credential(c Credential, path *field.Path) {
	v.repeat(c.Repeat, path)
	v.require(c.Name, path.Child("name"), "a name for the credential")
	if len(c.Scopes) > MaxScopes {
		v.refuseIf(true, path.Child("scopes"),
			fmt.Sprintf("has more than the limit of %d scopes; use a shorter prefix", MaxScopes))
	}
	v.source(*c.From, path.Child("from"))
	for i, consumer := range c.Consumers {
		v.oneOf(consumer, path.Child("consumers").Index(i), ConsumerArgoCD, ConsumerTerraform)
	}
	v.refuseIf(c.Consumers != nil && len(c.Consumers) == 0, path.Child("consumers"),
		"is empty, so nothing could use the credential; leave it out for both")
	v.minting(c, path)
}

func (v *validator) minting(c Credential, path *field.Path) {
	if !c.MintToken {
		v.refuseIf(c.MintInterval != "", path.Child("mintInterval"), "applies only to mintToken; remove it")
		return
	}
	const longest = 30 * time.Minute
	interval, err := time.ParseDuration(c.MintInterval)
	v.refuseIf(err != nil || interval < time.Second || interval > longest, path.Child("mintInterval"),
		"must be from 1s to 30m, as a token lasts an hour; write it like 10m")
	path = path.Child("mintToken")
	v.refuseIf(c.From.ExternalSecret != nil && c.From.ExternalSecret.GeneratorRef != nil, path,
		"needs a GitHub App, and a generator gives a token already; remove it")
	v.refuseIf(c.Registry || c.Consumers != nil && !slices.Contains(c.Consumers, ConsumerTerraform), path,
		"is for Terraform's git sources, which registry or consumers rules out; remove one of them")
}

func (v *validator) source(s Source, path *field.Path) {
	set := 0
	for _, isSet := range []bool{
		s.StepCredential != nil, s.Secret != nil, s.ConnectionDetails != nil,
		s.ExternalSecret != nil,
	} {
		if isSet {
			set++
		}
	}
	v.refuseIf(set != 1, path, "must have exactly one of stepCredential, secret, connectionDetails and externalSecret")
	if s.Secret != nil {
		v.require(s.Secret.Name, path.Child("secret", "name"), "the Secret's name")
	}
	if s.ConnectionDetails != nil {
		v.require(s.ConnectionDetails.Resource, path.Child("connectionDetails", "resource"),
			"the sibling's composition resource name")
	}
	if e := s.ExternalSecret; e != nil {
		v.externalSecret(e, path.Child("externalSecret"))
	}
}

func (v *validator) externalSecret(e *ExternalSecretSource, path *field.Path) {
	if g := e.GeneratorRef; g != nil {
		v.require(g.Kind, path.Child("generatorRef", "kind"), "the generator's kind, such as ClusterGenerator")
		v.require(g.Name, path.Child("generatorRef", "name"), "the generator's name")
		v.refuseIf(e.StoreRef != nil || e.Key != "" || e.Plain, path.Child("generatorRef"),
			"takes the place of storeRef, key and plain; remove those")
		return
	}
	store := cmp.Or(e.StoreRef, &StoreRef{Kind: KindSecretStore})
	v.require(e.Key, path.Child("key"), "the key in the store")
	v.require(store.Name, path.Child("storeRef", "name"), "the store's name, or a generatorRef")
	v.oneOf(store.Kind, path.Child("storeRef", "kind"), KindSecretStore, KindClusterSecretStore)
}

func (v *validator) terraform(t *Terraform, path *field.Path) {
	if t.ProviderConfig != nil {
		v.providerConfig(t.ProviderConfig, path.Child("providerConfig"))
	}
	for i, s := range t.SharedConfigs {
		at := path.Child("sharedConfigs").Index(i)
		v.repeat(s.Repeat, at)
		v.require(s.CopyOf.APIVersion, at.Child("copyOf", "apiVersion"), "the original's, such as tf.m.upbound.io/v1beta1")
		v.require(s.CopyOf.Name, at.Child("copyOf", "name"), "the original's name, such as default")
		v.refuseIf(len(s.Credentials) == 0, at.Child("credentials"), "is required; name the credentials to add")
		v.refuseIf(len(s.AllowedNamespaces) == 0, at.Child("allowedNamespaces"),
			`is required; list the namespaces whose XRs may use the credentials, or write ["*"]`)
	}
}

func (v *validator) providerConfig(pc *ProviderConfig, path *field.Path) {
	if b := pc.Backend; b != nil && b.Type != "" {
		v.oneOf(b.Type, path.Child("backend", "type"), BackendKubernetes, BackendNone)
		v.refuseIf(b.Type == BackendNone && b.Namespace+b.Suffix != "", path.Child("backend"),
			"has a namespace or suffix, which type None does not use; remove them")
	}
	for i, c := range pc.Credentials {
		at := path.Child("credentials").Index(i)
		v.require(c.Filename, at.Child("filename"), "the file's name")
		v.oneOf(c.Source, at.Child("source"), SourceNone, SourceSecret, SourceEnvironment, SourceFilesystem)
		v.refuseIf((c.Source == SourceSecret) != (c.SecretRef != nil), at.Child("secretRef"),
			"goes with source Secret; set both or neither")
		v.refuseIf((c.Source == SourceEnvironment) != (c.Env != nil), at.Child("env"),
			"goes with source Environment; set both or neither")
		v.refuseIf((c.Source == SourceFilesystem) != (c.Fs != nil), at.Child("fs"),
			"goes with source Filesystem; set both or neither")
	}
}

func (v *validator) argoCD(a *ArgoCD, path *field.Path) {
	for i, r := range a.Repositories {
		at := path.Child("repositories").Index(i)
		v.connection(r.Connection, at)
		v.refuseIf(r.Depth < 0, at.Child("depth"), "is negative; leave it out for a full fetch")
		v.refuseIf(r.Public && r.Credential != "", at.Child("credential"), "contradicts public; remove one of them")
		v.refuseIf(r.Public && r.Write, at.Child("write"), "needs a credential; remove public")
	}
	for i, t := range a.CredentialTemplates {
		v.connection(t, path.Child("credentialTemplates").Index(i))
	}
	if b := a.Bootstrap; b != nil {
		v.require(b.URL, path.Child("bootstrap", "url"), "the repository's URL")
		v.refuseIf(b.Destination.Server != "" && b.Destination.Name != "", path.Child("bootstrap", "destination"),
			"has both server and name, which Argo CD refuses; keep one")
	}
	for i, k := range a.IgnoreKeys {
		at := path.Child("ignoreKeys").Index(i)
		v.oneOf(k.Kind, at.Child("kind"), "ConfigMap", "Secret")
		v.require(k.Name, at.Child("name"), "the resource's name")
		v.require(k.Prefix, at.Child("prefix"), `what the keys start with, such as "accounts."`)
	}
	if a.Via != nil {
		v.via(a, path.Child("via", "providerKubernetes"))
	}
}

func (v *validator) connection(c Connection, path *field.Path) {
	v.repeat(c.Repeat, path)
	v.require(c.URL, path.Child("url"), "the repository's URL")
}

func (v *validator) via(a *ArgoCD, path *field.Path) {
	k := a.Via.ProviderKubernetes
	if k == nil {
		v.require("", path, "it as {} or with a providerConfigRef, or remove via")
		return
	}
	v.managementPolicies(k.ManagementPolicies, path.Child("managementPolicies"))
	path = path.Child("providerConfigRef")
	if k.ProviderConfigRef == nil {
		v.refuseIf(a.Bootstrap != nil, path,
			"is required with bootstrap, which has no Object to follow; name the config for Argo CD's cluster")
		return
	}
	v.require(k.ProviderConfigRef.Name, path.Child("name"), "the name of the config for Argo CD's cluster")
	if kind := k.ProviderConfigRef.Kind; kind != "" {
		v.oneOf(kind, path.Child("kind"), KindProviderConfig, KindClusterProviderConfig)
	}
}

func (v *validator) managementPolicies(policies []string, path *field.Path) {
	if policies == nil || slices.Equal(policies, []string{"*"}) {
		return
	}
	for i, policy := range policies {
		v.oneOf(policy, path.Index(i), "Observe", "Create", "Update", "Delete", "LateInitialize")
	}
	isMissing := func(policy string) bool { return !slices.Contains(policies, policy) }
	v.refuseIf(slices.ContainsFunc([]string{"Observe", "Create", "Update"}, isMissing), path,
		`would keep a Secret from being made or rotated; write ["*"], or [Observe, Create, Update] to orphan it`)
}

func (v *validator) htpasswd(h Htpasswd, path *field.Path) {
	v.require(h.Secret.Name, path.Child("secret", "name"), "the name of the Secret to compose")
	v.refuseIf(len(h.Users) == 0, path.Child("users"), "is empty; give at least one source of users")
	v.refuseIf(h.Cost < MinBcryptCost || h.Cost > MaxBcryptCost, path.Child("cost"),
		fmt.Sprintf("must be from %d to %d", MinBcryptCost, MaxBcryptCost))
	for i, u := range h.Users {
		at := path.Child("users").Index(i)
		v.repeat(u.Repeat, at)
		v.source(u.From, at.Child("from"))
		v.refuseIf(u.EveryKey && (u.Username != "" || len(u.Keys) > 0), at.Child("everyKey"),
			"takes the users from the keys; remove username and keys")
	}
}
