package spec

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// Htpasswd is an entry of htpasswd. Its users are entries of their own.
type Htpasswd struct {
	Entry
	Secret api.ID
	Key    string
	// Type is empty for an opaque Secret.
	Type  string
	Cost  int
	Users []Users
	// Origin stands for the Secret as it was written.
	Origin string
}

// Users is a source of one user, or of many.
type Users struct {
	Entry
	Source   Source
	EveryKey bool
	Username string
}

func (r *reader) htpasswd(in []v1alpha1.Htpasswd) []Htpasswd {
	var all []Htpasswd
	for i, listed := range in {
		path := problem.Index("htpasswd", i)
		h := r.entry("htpasswd", path).htpasswdSecret(listed)
		for j, users := range listed.Users {
			h.Users = append(h.Users, r.users(problem.Index(path+".users", j), users)...)
		}
		all = append(all, h)
	}
	return all
}

func (e *entryReader) htpasswdSecret(in v1alpha1.Htpasswd) Htpasswd {
	h := Htpasswd{
		Secret: api.SecretID(e.xr.TenantNamespace, e.name("secret.name", in.Secret.Name)),
		Key:    e.expand("secret.key", in.Secret.Key),
		// Validation has refused any other, which must not reach bcrypt meanwhile.
		Cost:   int(min(max(in.Cost, v1alpha1.MinBcryptCost), v1alpha1.MaxBcryptCost)),
		Origin: names.Tag(in.Secret.Namespace, in.Secret.Name),
	}
	switch {
	case in.Secret.Namespace != "":
		h.Secret.Namespace = e.namespace("secret.namespace", in.Secret.Namespace)
	case h.Secret.Namespace == "":
		e.fail("secret.namespace", NoDefaultNamespace(e.Entry, "secret.namespace"))
	}
	if h.Secret.Name == "argocd-secret" {
		e.refuse("secret.name", "is Argo CD's own Secret, which would be deleted with the XR", "choose another name")
	}
	if stated := e.expand("secret.type", in.Secret.Type); stated != api.Opaque {
		h.Type = stated
	}
	if h.Type != "" && (len(validation.IsQualifiedName(h.Type)) > 0 || strings.Contains(h.Type, "kubernetes.io/")) {
		e.refuse("secret.type", "is no valid type, or one of Kubernetes' own, which need other keys",
			"write the one that your server reads, such as nginx.org/htpasswd, or leave it out")
	}
	if len(validation.IsConfigMapKey(h.Key)) > 0 {
		e.refuse("secret.key", "is not a valid key", "use letters, digits and -_. only")
	}
	h.Entry = e.done()
	return h
}

func (r *reader) users(path string, in v1alpha1.HtpasswdUsers) []Users {
	var all []Users
	unknown := each(r.entry("htpasswd.users", path), in.Repeat, &all, func(e *entryReader) Users {
		u := Users{
			EveryKey: in.EveryKey,
			Username: e.expand("username", in.Username),
			Source:   e.source(in.Repeat, in.From, in.Keys, in.ShareWithXRNamespace),
		}
		u.Entry = e.done()
		return u
	})
	if unknown != nil {
		return []Users{{Entry: *unknown, Source: unexpandedSource(in.Repeat, in.From)}}
	}
	return all
}
