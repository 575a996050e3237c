package v1alpha1

import "cmp"

const defaultBcryptCost = 10

// Default fills in the defaults that do not depend on the XR.
func (in *GitAccess) Default() {
	in.SecretNamespace = cmp.Or(in.SecretNamespace, "crossplane-system")
	for i := range in.Credentials {
		c := &in.Credentials[i]
		if c.From == nil {
			c.From = &Source{StepCredential: &c.Name}
		}
		c.From.setDefaults()
		if c.MintToken {
			c.MintInterval = cmp.Or(c.MintInterval, "10m")
		}
	}
	if t := in.Terraform; t != nil {
		t.Usages = cmp.Or(t.Usages, new(true))
		t.RewriteNestedSSH = cmp.Or(t.RewriteNestedSSH, new(true))
	}
	if a := in.ArgoCD; a != nil {
		a.Namespace = cmp.Or(a.Namespace, "argocd")
		if b := a.Bootstrap; b != nil {
			b.Path = cmp.Or(b.Path, ".")
			b.TargetRevision = cmp.Or(b.TargetRevision, "HEAD")
			b.SyncPolicy = cmp.Or(b.SyncPolicy, &SyncPolicy{Automated: &Automated{}})
		}
	}
	for i := range in.Htpasswd {
		h := &in.Htpasswd[i]
		h.Secret.Key = cmp.Or(h.Secret.Key, "auth")
		h.Cost = cmp.Or(h.Cost, defaultBcryptCost)
		for j := range h.Users {
			if e := h.Users[j].From.ExternalSecret; e != nil && e.GeneratorRef != nil {
				// Nobody could keep up with a password that changes.
				e.RefreshInterval = cmp.Or(e.RefreshInterval, "0s")
			}
			h.Users[j].From.setDefaults()
		}
	}
}

func (s *Source) setDefaults() {
	if e := s.ExternalSecret; e != nil {
		if e.StoreRef != nil {
			e.StoreRef.Kind = cmp.Or(e.StoreRef.Kind, KindSecretStore)
		}
		e.RefreshInterval = cmp.Or(e.RefreshInterval, "5m")
	}
}
