package verify

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/fn/internal/modsource"
	"github.com/function-git-access/function-git-access/fn/internal/tfcode"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// maxModules bounds the modules followed from one Workspace.
const maxModules = 200

// A workspaceCheck downloads a Workspace's module, and the modules that it calls.
type workspaceCheck struct {
	*verifier
	sandbox *sandbox
	subject string
	pod     pod
	// seen has the sources and directories that were visited.
	seen map[string]bool
	// nested is how many downloads deep the module being read is.
	nested int
}

func (v *verifier) checkWorkspace(ctx context.Context, s *sandbox, workspace wire.Value) {
	w := &workspaceCheck{
		verifier: v,
		sandbox:  s,
		subject:  idOf(workspace).String(),
		pod:      newPod(v.manifests, workspace),
		seen:     map[string]bool{},
	}
	typed, _ := api.View(workspace).AsWorkspace()
	switch module := typed.Module(); module.Source {
	case api.SourceRemote:
		w.fetch(ctx, w.subject, module.Text, modsource.Options{Entrypoint: module.Entrypoint != ""}, module.Entrypoint)
	case api.SourceInline:
		scanned, err := tfcode.Scan(nil, module.Text, module.JSON)
		if err != nil {
			v.report(w.subject, "", failed("the Inline module "+err.Error(), ""))
			return
		}
		if w.follow(ctx, scanned.Calls, ""); len(scanned.Calls) == 0 {
			v.report(w.subject, "", verdict{Status: OK, Cause: "it has nothing to download"})
		}
	case api.SourceFlux:
		v.report(w.subject, "", unchecked("Flux downloads its module", "see the status of the Flux source"))
	default:
		v.report(w.subject, "", failed("its source is not valid", "write Remote, Inline or Flux"))
	}
}

func (w *workspaceCheck) fetch(ctx context.Context, subject, source string, o modsource.Options, entrypoint string) {
	normal, invalid := modsource.Normalize(source, o)
	if outcome, skip := cannotTry(source, normal, invalid); skip {
		w.report(subject, source, outcome)
		return
	}
	dir := w.sandbox.newPath()
	// The provider downloads into a directory that exists, and Terraform into
	// one that does not. go-getter then does different things.
	if !o.Block {
		_ = os.Mkdir(dir, 0o700) // a failure shows in the download
	}
	setup, doubt := w.pod.setup(w.sandbox, w.CA, o.Block)
	problem := w.sandbox.run(ctx, setup, source, append(slices.Clone(w.Downloader), dir)...)
	outcome := verdicts[problem]
	dir = filepath.Join(dir, entrypoint)
	switch {
	case problem == none && len(w.codeFiles(dir)) == 0:
		outcome = failed("no .tf files there, so Terraform would destroy everything in its state",
			"correct the subdirectory or the entrypoint")
	case problem.isAboutLogin() && doubt != "":
		outcome = unchecked(doubt, "add what is missing to the input, or look at the Workspace's status")
	case problem == noLogin:
		outcome = w.pod.whyNoLogin(normal.Repo)
	}
	switch {
	case outcome.Status != Failed || problem.isAboutLogin():
	case invalid != nil:
		outcome = failed("the source "+invalid.Error(), "")
	case normal.String() != source &&
		(problem == notGit || problem == none || problem == unknown || problem == noRef && !normal.NamesRef):
		outcome = failed("the source does not download as it is written",
			"write "+displayed(normal.String())+" ("+strings.Join(normal.Changes, "; ")+")")
	}
	if w.report(subject, source, outcome); outcome.Status == OK {
		w.followFiles(ctx, dir)
	}
}

// cannotTry picks out the sources that need something of the provider's pod.
func cannotTry(source string, normal modsource.Source, invalid error) (verdict, bool) {
	web := strings.HasPrefix(source, "http://") || strings.HasPrefix(source, "https://")
	switch {
	case invalid != nil && (!web && !strings.HasPrefix(source, "git") || strings.Contains(source, "sshkey=")):
		return failed("the source "+invalid.Error(), ""), true
	case invalid != nil:
		return verdict{}, false
	case normal.Kind != modsource.Git && !strings.HasPrefix(normal.String(), "http"):
		return unchecked("only git repositories and HTTP archives are tried", ""), true
	case strings.HasPrefix(source, "bitbucket.org/"):
		return unchecked("this shorthand depends on Bitbucket's API", "write "+displayed(normal.String())), true
	case normal.Repo.Scheme == giturl.SSH && strings.HasPrefix(source, "ssh:"):
		return failed("no getter reads a bare ssh:// address", "write "+displayed(normal.String())), true
	}
	return verdict{}, false
}

// codeFiles returns the files that the provider's CLI would read.
func (w *workspaceCheck) codeFiles(dir string) []string {
	entries, _ := os.ReadDir(dir)
	var files []string
	for _, entry := range entries {
		extension := filepath.Ext(strings.TrimSuffix(entry.Name(), ".json"))
		if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") &&
			(extension == ".tf" || extension == ".tofu" && w.pod.provider.IsOpenTofu()) {
			files = append(files, filepath.Join(dir, entry.Name()))
		}
	}
	return files
}

func (w *workspaceCheck) followFiles(ctx context.Context, dir string) {
	for _, file := range w.codeFiles(dir) {
		if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() || info.Size() > tfcode.MaxLength {
			w.report(w.subject+" file "+strconv.Quote(filepath.Base(file)), "",
				unchecked("it is a link or too large, so its module blocks were not read", ""))
			continue
		}
		code, _ := os.ReadFile(file)
		scanned, err := tfcode.Scan(nil, string(code), strings.HasSuffix(file, ".json"))
		if err != nil {
			w.report(w.subject+" file "+strconv.Quote(filepath.Base(file)), "", unchecked("it "+err.Error(), ""))
		}
		w.follow(ctx, scanned.Calls, dir)
	}
}

func (w *workspaceCheck) follow(ctx context.Context, calls []tfcode.Call, dir string) {
	for _, call := range calls {
		subject, target := w.subject+" module "+strconv.Quote(call.Name), strings.ReplaceAll(call.Source, `\`, "/")
		local := strings.HasPrefix(target, "./") || strings.HasPrefix(target, "../")
		if local {
			target = filepath.Join(dir, target)
		}
		seen := w.seen[target]
		switch w.seen[target] = true; {
		case call.Source == "":
			w.report(subject, "", unchecked("its source is not a constant", ""))
		case seen || ctx.Err() != nil:
		case len(w.seen) > maxModules:
			w.report(subject, call.Source, unchecked("the Workspace has more than "+strconv.Itoa(maxModules)+" modules", ""))
		case !local:
			w.nested++
			w.fetch(ctx, subject, call.Source, modsource.Options{Block: true}, "")
			w.nested--
		case strings.HasPrefix(target, w.sandbox.dir+string(filepath.Separator)) && len(w.codeFiles(target)) > 0:
			w.followFiles(ctx, target)
		case dir == "" || w.nested > 0 && strings.HasPrefix(call.Source, "../"):
			// Terraform keeps a nested module's whole repository, and go-getter does not.
			w.report(subject, call.Source, unchecked("it is not among the downloaded files", ""))
		default:
			w.report(subject, call.Source,
				failed("no such module among the downloaded files", "correct the path; for ../, use entrypoint in place of //"))
		}
	}
}
