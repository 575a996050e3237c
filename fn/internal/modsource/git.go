package modsource

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/forge"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

// A draft is a git source being worked out.
type draft struct {
	Source
	typed    address
	options  Options
	segments []string
	query    []param
	// proven is true once something shows that the source is git.
	proven bool
	// page is true for an address from a browser.
	page bool
	// pageShowsDirectory is true where the forge has other addresses for files.
	pageShowsDirectory bool
}

func gitSource(a address, o Options) (Source, error) {
	u, err := a.host()
	if err != nil {
		return Source{}, err
	}
	d := &draft{Source: Source{Kind: Git, Repo: u}, typed: a, options: o, query: splitQuery(a.query)}
	d.segments = strings.Split(strings.TrimRight(a.path, "/"), "/")
	if err := d.findRepository(); err != nil {
		return Source{}, err
	}
	d.Repo, err = d.Repo.WithPath(strings.ReplaceAll(strings.Join(d.segments, "/"), " ", "%20"))
	if !d.proven && (err != nil || o.InScope == nil || !o.InScope(d.Repo)) {
		if a.shorthand || !strings.Contains(a.text, "://") {
			return Source{}, errors.New("has no scheme, and nothing shows that it is git; start it with git::https://")
		}
		// The server may answer with X-Terraform-Get.
		return unchanged(a)
	}
	switch {
	case err != nil:
		return Source{}, err
	case d.Repo.Path == "" || forge.Public(d.Repo.Host) != nil && len(d.segments) < forge.OwnerAndName:
		return Source{}, errNoRepository
	case hasFold(a.path) || hasFold(a.subdir):
		return Source{}, errors.New("has a space at the edge of a path segment, as a folded YAML line leaves; " +
			"write it on one line")
	}
	if err := errors.Join(d.readQuery(), d.readFragment()); err != nil {
		return Source{}, err
	}
	if err := d.cleanSubdir(); err != nil {
		return Source{}, err
	}
	d.finish()
	return d.Source, nil
}

// hasFold lets a space stand inside a name, as Azure DevOps' projects have.
func hasFold(path string) bool {
	return strings.Contains(path, " ") &&
		(strings.Contains("/"+path, "/ ") || strings.Contains(path+"/", " /") || strings.Contains(path, " .git"))
}

// findRepository cuts d.segments down to the repository.
func (d *draft) findRepository() error {
	a := d.typed
	hasRef := d.queryValue("ref") != ""
	d.proven = a.forced || hasRef || !d.Repo.IsHTTP() || forge.Public(d.Repo.Host) != nil ||
		forge.Of(d.Repo.Host).HostsOnlyGit
	// What downloads as typed is no web page, whatever its path looks like.
	works := a.forced && (hasRef || a.subdir != "" || d.options.Block) && forge.Public(d.Repo.Host) == nil
	if last := d.segments[len(d.segments)-1]; strings.HasSuffix(last, ".git") && !d.isShorthandWithDirectory() {
		d.proven = true
		return nil
	}
	if d.Repo.IsHTTP() {
		if found, err := d.readPage(works); found || err != nil {
			d.proven = true
			return err
		}
	}
	for i, segment := range d.segments {
		name, ref, hasAt := strings.Cut(segment, ".git@")
		if !hasAt && forge.Public(d.Repo.Host) != nil && i == forge.OwnerAndName-1 {
			// No name on these forges has an @.
			name, ref, hasAt = strings.Cut(segment, "@")
		}
		switch {
		case hasAt:
			d.proven = true
			ref = path.Join(append([]string{ref}, d.segments[i+1:]...)...)
			d.segments = append(d.segments[:i], name+".git")
			d.note("moved the ref after @ into ?ref=")
			return d.setRef(ref)
		case strings.HasSuffix(segment, ".git") && i < len(d.segments)-1:
			d.proven = true
			d.cutDirectory(i + 1)
			return nil
		}
	}
	return d.splitForgePath()
}

func (d *draft) isShorthandWithDirectory() bool {
	public := forge.Public(d.Repo.Host)
	return d.typed.shorthand && public != nil && public.ShorthandHasDirectory && len(d.segments) > forge.OwnerAndName
}

// splitForgePath deals with what follows owner/repository on a public forge.
func (d *draft) splitForgePath() error {
	public := forge.Public(d.Repo.Host)
	if public == nil || len(d.segments) <= forge.OwnerAndName {
		return nil
	}
	project, rest := strings.Join(d.segments[:forge.OwnerAndName], "/"), strings.Join(d.segments[forge.OwnerAndName:], "/")
	switch {
	case public.NestsGroups && d.typed.shorthand && d.typed.subdir == "":
		return fmt.Errorf("could be the project %[2]s/%[3]s, the directory %[3]s of %[2]s, or a registry address; "+
			"write %[1]s/%[2]s/%[3]s.git or %[1]s/%[2]s//%[3]s", d.Repo.Host, project, rest)
	case public.NestsGroups:
		return nil
	case d.typed.shorthand:
		d.cutDirectory(forge.OwnerAndName)
		return nil
	}
	return d.refuse("has a path after the repository that is no known page", forge.OwnerAndName, "//DIRECTORY?ref=REF")
}

func (d *draft) cutDirectory(at int) {
	d.subdir = strings.Join(d.segments[at:], "/")
	d.segments = d.segments[:at]
	d.note("put // between the repository and the directory")
}

// repository returns the one in the first n segments, without .git.
func (d *draft) repository(n int) giturl.URL {
	repo := d.Repo
	repo.Path = strings.TrimSuffix(strings.Join(d.segments[:n], "/"), ".git")
	return repo
}

// refuse offers the explicit form for the repository in the first n segments.
func (d *draft) refuse(problem string, n int, rest string) error {
	repo := d.repository(n)
	if forge.TakesSuffix(repo) {
		repo.Path += ".git"
	}
	return errExplicit(problem, repo, rest)
}

func (d *draft) cleanSubdir() error {
	typed := d.typed.subdir
	if d.subdir != "" {
		typed = d.subdir + "/" + typed
	}
	if typed = strings.TrimLeft(typed, "/"); typed == "" {
		d.subdir = ""
		return nil
	}
	d.subdir = path.Clean(typed)
	switch {
	case d.subdir == ".." || strings.HasPrefix(d.subdir, "../"):
		return errors.New("has a subdirectory that leaves the repository; remove the .. from it")
	case strings.Contains(d.subdir, `\`):
		return errors.New("has a backslash in its subdirectory; use forward slashes")
	case strings.ContainsAny(d.subdir, "?#{") || strings.Contains(d.subdir, ":/") ||
		strings.TrimFunc(d.subdir, isBlank) != d.subdir:
		return errors.New(
			"has a subdirectory that a source cannot spell; remove its outer spaces, or use the Workspace's entrypoint",
		)
	case d.namesFile():
		// go-getter would download nothing, and report no error.
		return d.refuse("names a file, not a module directory", len(d.segments),
			"//"+path.Dir(d.subdir)+"?ref=REF (a directory with such a name goes in the Workspace's entrypoint)")
	}
	return nil
}

var (
	moduleFile = regexp.MustCompile(`\.(tf|tofu|tfvars|hcl|md|(tf|tofu|tfvars)\.json)$`)
	anyFile    = regexp.MustCompile(
		`(?i)\.[a-z][a-z0-9]+$|^(readme|license|changelog|codeowners|makefile|dockerfile|jenkinsfile)$`,
	)
)

// namesFile is stricter for a page, as most forges give files and directories
// the same kind of address.
func (d *draft) namesFile() bool {
	name := path.Base(d.subdir)
	return strings.Contains(name, ".") && moduleFile.MatchString(name) ||
		d.page && !d.pageShowsDirectory && anyFile.MatchString(name)
}

// finish makes the choices that depend on how go-getter will download.
func (d *draft) finish() {
	if d.typed.forced || d.Repo.Scheme != giturl.Git {
		d.prefix = "git::"
	}
	if !strings.HasPrefix(d.typed.text, d.prefix+d.Repo.Scheme) {
		d.note("wrote it as git::" + d.Repo.Scheme + "://, so that git downloads it")
	}
	if d.page && d.subdir != "" && !d.options.Block {
		d.note("if the module calls others with ../, drop the //" + d.subdir + " and set entrypoint to it")
	}
	d.addForgeSuffix()
	ref := d.param("ref")
	d.NamesRef = ref != ""
	clones := d.subdir != "" || d.options.Block
	switch shallow := clones && d.param("depth") != ""; {
	case !clones && ref == "":
		d.params = append(d.params, param{name: "ref", value: "HEAD"})
		d.note("added ref=HEAD, as the provider fails without a ref")
	case shallow && ref == "HEAD":
		d.dropParam("ref")
		d.note("dropped ref=HEAD, which a shallow clone cannot take")
	case shallow && forge.IsCommitID(ref):
		d.dropParam("depth")
		d.note("dropped depth, as a shallow clone cannot take a commit")
	}
}

func (s *Source) addForgeSuffix() {
	if s.Repo.IsHTTP() && forge.Public(s.Repo.Host) != nil && !strings.HasSuffix(s.Repo.Path, ".git") {
		s.Repo.Path += ".git"
		s.note("added .git")
	}
}
