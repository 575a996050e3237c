// Package htpasswd composes Secrets that hold an htpasswd file.
package htpasswd

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

const role = "htpasswd"

const (
	maxNameLength = 255
	// Bcrypt ignores what follows.
	maxPasswordLength = 72
)

// Plan composes the input's htpasswd Secrets.
func Plan(ctx context.Context, run *compose.Run, in []v1alpha1.Htpasswd) {
	h := newHasher(ctx)
	planned := map[compose.ID]bool{}
	for i, spec := range in {
		e := run.At(compose.Index("htpasswd", i))
		id, dataKey := readSecret(run, e, spec.Secret)
		users, available := readUsers(run, e, spec.Users)
		if planned[id] && e.OK() {
			e.Refuse("secret.name", id.String()+" is listed twice; put all of its users in one entry")
		}
		if planned[id] = true; !e.OK() {
			run.HoldRole(role)
			continue
		}
		key := names.Key(role, id.Name, id.Namespace, id.Name)
		if !run.Claim(e, "secret.name", key, id) || !available || run.Refused() {
			run.Hold(key)
			continue
		}
		file := h.file(key+run.XR.Object("", key), users, compose.SecretData(run.Observed(key))[dataKey], int(spec.Cost))
		if file.unfinished {
			run.Wait(e.Path("") + ": still hashing passwords; the next reconcile goes on")
			run.RetrySoon()
		}
		if file.lacksUsers {
			run.NotReady()
		}
		// An empty file lets nobody in, but Datum would leave the key out.
		content := compose.Datum(dataKey, file.content.Reveal())
		content.Value = wire.String(content.Value.Text())
		run.Put(key, compose.Object(id, compose.Meta{}, wire.M("data", content)))
	}
}

func readSecret(run *compose.Run, e *compose.Entry, in v1alpha1.HtpasswdSecret) (id compose.ID, dataKey string) {
	namespace := e.Namespace("secret.namespace", in.Namespace)
	id = compose.SecretID(namespace.Value, e.CheckName("secret.name", e.String("secret.name", in.Name)))
	switch own := run.XR.Namespace; {
	case own != "" && id.Namespace != own:
		e.Refuse("secret.namespace", "is "+strconv.Quote(id.Namespace)+", but a namespaced XR composes only into its own namespace; leave it out, or use a cluster-scoped XR")
	case namespace.Tenant && id.Namespace != run.XR.TenantNamespace:
		e.RefuseTenant("secret.namespace")
	}
	if id.Name == "argocd-secret" {
		e.Refuse("secret.name", "is Argo CD's own Secret, which would be deleted with the XR; choose another name")
	}
	if dataKey = e.String("secret.key", in.Key); len(validation.IsConfigMapKey(dataKey)) > 0 {
		e.Refuse("secret.key", "is not a valid key; use letters, digits and -_. only")
	}
	return id, dataKey
}

// readUsers returns the users, sorted by name, and whether all are available.
func readUsers(run *compose.Run, e *compose.Entry, sources []v1alpha1.HtpasswdUsers) ([]credential.User, bool) {
	var users []credential.User
	available := true
	for i, source := range sources {
		entries, known := run.Each(e.Path(compose.Index("users", i)), source.Repeat)
		available = available && known
		for j := range entries {
			more, ok := credential.Users(run, &entries[j], source)
			if users, available = append(users, more...), available && ok; len(users) > v1alpha1.MaxListLength {
				e.Refuse("users", fmt.Sprintf("has more than the limit of %d users; split them among several Secrets", v1alpha1.MaxListLength))
				return nil, false
			}
		}
	}
	slices.SortStableFunc(users, func(a, b credential.User) int { return strings.Compare(a.Name.Reveal(), b.Name.Reveal()) })
	for i, user := range users {
		fault := faultOf(user)
		if i > 0 && user.Name.Reveal() == users[i-1].Name.Reveal() {
			fault = "has the same username as " + users[i-1].Where() + ", and servers differ on which wins; keep one"
		}
		if fault != "" {
			run.Wait(e.Path("") + ": " + user.Where() + " " + fault)
			available = false
		}
	}
	return users, available
}

func faultOf(user credential.User) string {
	name, password := user.Name.Reveal(), user.Password.Reveal()
	switch {
	case user.Name.IsPlaceholder() || user.Password.IsPlaceholder():
		return "has a placeholder that nothing resolved; store the value itself"
	case name == "" || len(name) > maxNameLength || name != strings.TrimSpace(name) || name[0] == '#' ||
		strings.Contains(name, ":") || strings.ContainsFunc(name, unicode.IsControl):
		return "has a username that breaks the file; use 1 to 255 bytes with no colon, control character, outer space or leading #"
	case password == "":
		return "has an empty password; set one"
	case len(password) > maxPasswordLength:
		return "has a password of more than 72 bytes, of which bcrypt would ignore the rest; shorten it"
	case strings.ContainsFunc(password, unicode.IsControl):
		return "has a control character in its password, which nobody could type; remove it"
	}
	return ""
}
