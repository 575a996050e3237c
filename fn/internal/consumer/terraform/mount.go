package terraform

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// fetchMounting gives a config its data, and a spec that mounts our files beside
// the base's. Where both have a file, they are merged.
func (p *planner) fetchMounting(w *workspace, c *config, base api.ConfigSpec) {
	var ours []string
	c.data, ours = contentsOf(c.slots)
	files := base.Files(c.id.Namespace)
	for _, name := range ours {
		isSame := func(f api.File) bool { return f.Name == name }
		for _, theirs := range slices.Backward(files) {
			if isSame(theirs) {
				// The provider uses the last.
				p.fetchMerge(w, c, theirs)
				break
			}
		}
		from := api.SecretKey{Namespace: c.secretID.Namespace, Name: c.secretID.Name, Key: name}
		files = append(slices.DeleteFunc(files, isSame), api.File{Name: name, Source: v1alpha1.SourceSecret, From: from})
	}
	// With no such entry, git would use the store of whichever Workspace ran last.
	if !slices.ContainsFunc(files, func(f api.File) bool { return f.Name == gitconfig.StoreFile }) {
		files = append(files, api.File{Name: gitconfig.StoreFile, Source: v1alpha1.SourceNone})
	}
	c.spec = base.WithFiles(files)
}

// fetchMerge merges one of the base's files into the config's data.
func (p *planner) fetchMerge(w *workspace, c *config, theirs api.File) {
	if theirs.Source == v1alpha1.SourceNone {
		return
	}
	if theirs.Source != v1alpha1.SourceSecret {
		c.problems.Add(w.problem(problem.UnsupportedConfig,
			"has a config that mounts "+theirs.Name+" from the source "+theirs.Source+
				", which cannot be read here and would be lost",
			"mount it from a Secret, or declare terraform.providerConfig without it"))
		return
	}
	owner := section + ".providerConfig"
	if p.in.Declared == nil {
		owner = section + ": " + w.config().String()
	}
	content, reading := credential.Mounted(p.snap, owner+", file "+theirs.Name, theirs.From)
	p.out.Queries = append(p.out.Queries, *reading.Source.Query)
	c.problems.Add(reading.Unavailable)
	c.merged = append(c.merged, reading.Source)

	ours := c.data[theirs.Name]
	if theirs.Name == gitconfig.StoreFile {
		c.data[theirs.Name] = gitconfig.MergeStores(ours, content)
		return
	}
	// In the CLI's configuration, the last block for a host wins.
	c.data[theirs.Name] = secret.New(content.Reveal() + "\n" + ours.Reveal())
}
