package giturl

import "strings"

// A Rewrite says that the repositories at and below an SSH address are served at an HTTPS one.
type Rewrite struct{ From, To URL }

// Apply returns the HTTPS address of a repository that From covers.
func (r Rewrite) Apply(u URL) (URL, bool) {
	path := strings.TrimSuffix(r.To.Path, ".git")
	depth := r.From.Prefix().Depth()
	switch segments := strings.SplitN(u.Path, "/", depth+1); {
	case len(segments) > depth:
		path = strings.TrimPrefix(path+"/"+segments[depth], "/")
	case strings.HasSuffix(u.Path, ".git") || path != r.To.Path:
		path += ".git"
	}
	r.To.User = ""
	to, err := r.To.WithPath(path)
	return to, err == nil && r.From.Covers(u)
}
