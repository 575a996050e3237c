package spec

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/sorted"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// maxAnnotations leaves most of Kubernetes' 256 KiB to this function's and Crossplane's.
const maxAnnotations = 32 << 10

func (r *reader) composed(in v1alpha1.Composed) api.Added {
	var added api.Added
	added.Labels, added.UnknownLabels = r.metadata("labels", in.Labels, func(e *entryReader, field, value string) {
		if len(validation.IsValidLabelValue(value)) > 0 {
			e.refuse(field, "is no valid value of a label",
				"use at most 63 letters, digits and inner -_. or make it an annotation")
		}
	})
	size := 0
	added.Annotations, added.UnknownAnnotations = r.metadata("annotations", in.Annotations,
		func(e *entryReader, field, value string) {
			if size += len(field) + len(value); size > maxAnnotations {
				e.refuse(field, "takes the annotations past the limit of 32 KiB", "shorten them")
			}
		})
	return added
}

// metadata reads each key as an entry of its own, so that one can wait while the others are set.
func (r *reader) metadata(
	sort string, in map[string]string, check func(e *entryReader, field, value string),
) (known []api.Pair, unknown []string) {
	for _, key := range sorted.Keys(in) {
		e, field := r.entry("composed", "composed"), sort+"["+key+"]"
		if len(validation.IsQualifiedName(key)) > 0 {
			e.refuse(field, "is no valid key", "write it like team or example.org/team, with no reference")
			continue
		}
		if owner := ownerOfKey(key, in[key]); owner != "" {
			e.refuse(field, "is one by which "+owner+" tracks resources", "use another key")
			continue
		}
		value := e.expand(field, in[key])
		check(e, field, value)
		if e.done().Unknown != nil {
			unknown = append(unknown, key)
		} else {
			known = append(known, api.Pair{Name: key, Value: value})
		}
	}
	return known, unknown
}

// With one of these, Argo CD would prune a Secret, delete it, or misread it.
var argoCDKeys = []string{
	api.SecretTypeLabel, "argocd.argoproj.io/instance", "argocd.argoproj.io/tracking-id",
	"argocd.argoproj.io/installation-id", "app.kubernetes.io/instance",
}

// ownerOfKey returns the system that a label or annotation belongs to, or "".
func ownerOfKey(key, value string) string {
	domain, _, _ := strings.Cut(key, "/")
	switch {
	case domain+"/" == names.Domain:
		return "this function"
	case strings.HasSuffix("."+domain, ".crossplane.io"):
		return "Crossplane"
	case domain == "reconcile.external-secrets.io":
		return "External Secrets"
	case slices.Contains(argoCDKeys, key), key == "managed-by" && value == "argocd.argoproj.io":
		return "Argo CD"
	}
	return ""
}
