package terraform

import (
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// mounting returns the base's spec with our files mounted beside its own, and the
// files of the base that ours replace.
func (c *config) mounting(base api.ConfigSpec, ours []string) (spec api.ConfigSpec, replaced []api.File) {
	files := base.Files(c.id.Namespace)
	for _, name := range ours {
		isSame := func(f api.File) bool { return f.Name == name }
		// The provider uses the last.
		for _, theirs := range slices.Backward(files) {
			if isSame(theirs) {
				replaced = append(replaced, theirs)
				break
			}
		}
		from := c.placeOf(name, c.secretID)
		files = append(slices.DeleteFunc(files, isSame), api.File{Name: name, Source: v1alpha1.SourceSecret, From: from})
	}
	// With no such entry, git would use the store of whichever Workspace ran last.
	if !slices.ContainsFunc(files, func(f api.File) bool { return f.Name == gitconfig.StoreFile }) {
		files = append(files, api.File{Name: gitconfig.StoreFile, Source: v1alpha1.SourceNone})
	}
	isEmpty := func(f api.File) bool { return f.Source == v1alpha1.SourceNone }
	return base.WithFiles(files), slices.DeleteFunc(replaced, isEmpty)
}

// A mergedFile is a file of the base, whose content goes into ours of the same name.
type mergedFile struct {
	api.File
	credential.Reading
	content secret.Value
}

// fetchMerged reads a file of the base. The owner is what messages call the base.
func (p *planner) fetchMerged(owner string, theirs api.File) mergedFile {
	m := mergedFile{File: theirs}
	m.content, m.Reading = credential.Mounted(p.snap, owner+", file "+theirs.Name, theirs.From)
	p.out.Queries = append(p.out.Queries, *m.Reading.Source.Query)
	return m
}

// fetchOriginsOf returns the origins for which a base's own store has a login. The
// namespace is that of the config that is made from it.
func (p *planner) fetchOriginsOf(b base, namespace string) map[string]bool {
	var store api.File
	for _, f := range b.spec.Files(namespace) {
		if f.Name == gitconfig.StoreFile {
			store = f
		}
	}
	if store.Source != v1alpha1.SourceSecret {
		return nil
	}
	origins := map[string]bool{}
	for _, login := range gitconfig.ParseStore(p.fetchMerged(b.name, store).content) {
		origins[login.Origin.Origin()] = true
	}
	return origins
}

func (b base) checkMergeable(theirs api.File) *problem.Problem {
	if theirs.Source == v1alpha1.SourceSecret {
		return nil
	}
	return problem.New(problem.UnsupportedConfig, b.user,
		"has a config that mounts "+theirs.Name+" from the source "+theirs.Source+
			", which cannot be read here and would be lost",
		"mount it from a Secret, or declare terraform.providerConfig without it")
}

// mergedAnnotation has a line for each merged file: FILE NAMESPACE SECRET KEY. So the
// base's logins rotate even when the base is no longer known. It is a stored format.
const mergedAnnotation = names.Domain + "merged"

func formatMerged(files []mergedFile) string {
	lines := make([]string, len(files))
	for i, f := range files {
		lines[i] = f.Name + " " + f.From.Namespace + " " + f.From.Name + " " + f.From.Key
	}
	return strings.Join(lines, "\n")
}

func parseMerged(annotation string) []api.File {
	var files []api.File
	for line := range strings.Lines(annotation) {
		const words = 4
		if f := strings.Fields(line); len(f) == words {
			files = append(files, api.File{Name: f[0], From: api.SecretKey{Namespace: f[1], Name: f[2], Key: f[3]}})
		}
	}
	return files
}
