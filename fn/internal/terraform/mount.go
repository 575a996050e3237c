package terraform

import (
	"slices"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/secret"
	"github.com/function-git-access/function-git-access/fn/internal/tfapi"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// mount adds our files to the base's. Where both have a file, they are merged.
func (p *planner) mount(w *workspace, c *config, base wire.Value, files []namedSecret) bool {
	entries := base.Get("credentials").Items()
	ok := true
	for _, file := range files {
		var theirs wire.Value
		entries = slices.DeleteFunc(entries, func(entry wire.Value) bool {
			same := entry.Text("filename") == file.name
			if same {
				theirs = entry // the provider uses the last
			}
			return same
		})
		content, merged := p.merge(w, c, file, theirs)
		ok = ok && merged
		c.data = append(c.data, compose.Datum(file.name, content.Reveal()))
		entries = append(entries, wire.Map(wire.S("filename", file.name), wire.S("source", v1alpha1.SourceSecret),
			wire.M("secretRef", wire.S("namespace", c.secretID.Namespace), wire.S("name", c.secretID.Name), wire.S("key", file.name))))
	}
	// With no such entry, git would use the store of whichever Workspace ran last.
	if !slices.ContainsFunc(entries, func(entry wire.Value) bool { return entry.Text("filename") == gitconfig.StoreFile }) {
		entries = append(entries, wire.Map(wire.S("filename", gitconfig.StoreFile), wire.S("source", v1alpha1.SourceNone)))
	}
	c.spec = base.Set(wire.F("credentials", wire.List(entries...)))
	return ok
}

func (p *planner) merge(w *workspace, c *config, ours namedSecret, theirs wire.Value) (secret.Value, bool) {
	switch source := theirs.Text("source"); {
	case !theirs.Exists() || source == v1alpha1.SourceNone:
		return ours.value, true
	case source != v1alpha1.SourceSecret:
		w.refuse("has a config that mounts " + ours.name + " from the source " + source + ", which cannot be read here and would be lost; " +
			"mount it from a Secret, or declare terraform.providerConfig without it")
		return secret.Value{}, false
	}
	id, key := tfapi.SecretOf(theirs, c.id)
	content, ok := credential.Mounted(p.run, id, key, p.exposedIn(w, c))
	if ours.name == gitconfig.StoreFile {
		return gitconfig.MergeStores(ours.value, content), ok
	}
	// In the CLI's configuration, the last block for a host wins.
	return secret.New(content.Reveal() + "\n" + ours.value.Reveal()), ok
}
