package modsource

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/forge"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

var errCodeCommitHelper = errors.New("needs git-remote-codecommit, which the provider's image lacks; " +
	"write git::https://git-codecommit.REGION.amazonaws.com/v1/repos/NAME")

// unchanged passes on a source that is not ours to correct, unless it holds a
// secret.
func unchanged(a address) (Source, error) {
	if at := strings.LastIndexByte(a.authority, '@'); at >= 0 {
		if err := giturl.CheckUser(a.authority[:at]); err != nil {
			return Source{}, err
		}
	}
	for _, p := range splitQuery(a.query) {
		if err := p.checkSecret(); err != nil {
			return Source{}, err
		}
	}
	return Source{verbatim: a.text}, nil
}

// download is unchanged for an address that a login can be sent to.
func download(a address) (Source, error) {
	s, err := unchanged(a)
	// One that no scope could cover stays zero.
	s.Download, _ = giturl.Parse(a.scheme + "://" + a.authority + "/" + a.path)
	return s, err
}

func otherGetter(a address) (Source, error) {
	if strings.EqualFold(a.getter, "codecommit") {
		return Source{}, errCodeCommitHelper
	}
	if !slices.Contains(getterNames, a.getter) || a.forced {
		return Source{}, fmt.Errorf(
			"asks for the getter %q, which the provider does not have; use git::, s3::, gcs:: or hg:: in its place",
			a.getter,
		)
	}
	return unchanged(a)
}

func otherScheme(a address, o Options) (Source, error) {
	switch {
	case a.scheme == "s3", a.scheme == "file":
		return unchanged(a)
	case a.scheme == giturl.OCI && o.Block:
		return download(a)
	case a.scheme == giturl.OCI:
		return Source{}, errors.New("uses oci://, which a Remote Workspace cannot download; " +
			"use an Inline module block with OpenTofu 1.10 or later, or source: Flux")
	case a.scheme == "gs":
		return Source{}, errors.New(
			"uses gs://, which has no getter; write gcs::https://www.googleapis.com/storage/v1/BUCKET/PATH",
		)
	case a.scheme == "tfr":
		return Source{}, errors.New("uses tfr://, which only Terragrunt reads; use source: Inline with a module block")
	case a.scheme == "codecommit":
		return Source{}, errCodeCommitHelper
	}
	return Source{}, errors.New("has a scheme that no getter reads; use https:// or ssh://")
}

func isArchive(a address) bool {
	if strings.Contains(a.query, "archive=") {
		for _, p := range splitQuery(a.query) {
			if p.name == "archive" && slices.Contains(archiveTypes, p.value) {
				return true
			}
		}
	}
	dot := strings.LastIndexByte(a.path, '.')
	return dot >= 0 && slices.Contains(archiveTypes, a.path[dot+1:])
}

func archive(a address, o Options) (Source, error) {
	s, err := download(a)
	switch {
	case err != nil:
		return Source{}, err
	case a.shorthand:
		return Source{}, errors.New("is an archive with no scheme; start it with https://")
	case !isSourceArchive(a, o) || o.Block:
		return s, nil
	case a.forced:
		return Source{}, errors.New("is an archive, which git cannot clone; remove git:: from it")
	case a.subdir != "" || o.Entrypoint:
		return s, nil
	case valueOf(splitQuery(a.query), "path") != "":
		return Source{}, errors.New("is the archive of one directory, whose place inside it cannot be told; " +
			"use the repository's git:: URL with //DIRECTORY")
	}
	end := strings.IndexAny(a.text+"?", "?#")
	s.verbatim = strings.TrimSuffix(a.text[:end], "//") + "//*" + a.text[end:]
	s.note("added //*, as a forge's archive unpacks one level down")
	return s, nil
}

// isSourceArchive reports whether a forge makes this archive from a commit.
func isSourceArchive(a address, o Options) bool {
	u, err := a.host()
	if err != nil {
		return false
	}
	return forge.IsSourceArchive(forge.Archive{Host: u.Host, Path: a.path, ServesGit: func(path string) bool {
		repo, err := u.WithPath(path)
		return err == nil && o.InScope != nil && o.InScope(repo)
	}})
}
