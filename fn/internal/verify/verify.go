// Package verify tries Workspaces and Argo CD repositories for real, each with
// only its own credentials.
package verify

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// Options configure a run.
type Options struct {
	// Timeout bounds each download or listing.
	Timeout  time.Duration
	Parallel int
	JSON     bool
	// CA and KnownHosts are what the provider's and Argo CD's pods trust.
	CA, KnownHosts string
	// Downloader is the command that runs Download.
	Downloader []string
}

type verifier struct {
	Options
	manifests *Manifests
	templates []argoSecret
	// registered has the projects of the repository Secrets, by normalized URL.
	registered map[string][]string

	mu       sync.Mutex
	out      io.Writer
	failures int
	err      error
}

// Run checks everything in the manifests, and prints a line for each check as
// it ends. It returns how many failed.
func Run(ctx context.Context, m *Manifests, o Options, out io.Writer) (int, error) {
	if o.CA != "" && !strings.Contains(o.CA, "-----BEGIN CERTIFICATE-----") {
		return 0, errors.New("--ca-file has no PEM certificate; give a file with a BEGIN CERTIFICATE line")
	}
	v := &verifier{Options: o, manifests: m, out: out}
	v.indexArgoSecrets()
	var group errgroup.Group
	group.SetLimit(o.Parallel)
	found := false
	for _, object := range m.objects {
		if check := v.checkFor(object); check != nil && ctx.Err() == nil {
			found = true
			group.Go(func() error { return inSandbox(o, func(s *sandbox) { check(ctx, s, object) }) })
		}
	}
	err := errors.Join(group.Wait(), v.err, ctx.Err())
	if err == nil && !found {
		err = errors.New("the input has no Workspace and no Argo CD repository Secret; " +
			"pass the output of crossplane render, or of kubectl get -o yaml")
	}
	return v.failures, err
}

func (v *verifier) checkFor(object wire.Value) func(context.Context, *sandbox, wire.Value) {
	r := api.View(object)
	_, isWorkspace := r.AsWorkspace()
	_, isApplication := r.AsApplication()
	switch kind := r.Kind(); {
	case isWorkspace:
		return v.checkWorkspace
	case kind == "Secret" && isArgoType(secretType(object)):
		return v.checkArgoSecret
	case isApplication:
		return v.checkApplication
	case r.Condition(api.GitAccessReady).IsFalse():
		// Whatever the function held back is not here to be tried.
		return func(context.Context, *sandbox, wire.Value) {
			message := r.Condition(api.GitAccessReady).Message
			v.report(idOf(object).String(), "", failed(api.GitAccessReady+" is False", strings.ReplaceAll(message, "\n", "; ")))
		}
	case kind == "ExternalSecret" && isArgoType(secretType(object.Get("spec", "target", "template"))):
		return func(context.Context, *sandbox, wire.Value) {
			v.report(idOf(object).String(), "",
				unchecked("its values are in the store", "check the Secret that it makes, from kubectl get -o yaml"))
		}
	}
	return nil
}

func secretType(object wire.Value) string {
	return object.Text("metadata", "labels", api.SecretTypeLabel)
}

func isArgoType(t string) bool {
	return t == api.TypeRepository || t == api.TypeWriteRepository || isTemplateType(t)
}

func isTemplateType(t string) bool { return t == api.TypeTemplate || t == api.TypeWriteTemplate }

func (v *verifier) report(subject, source string, outcome verdict) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if outcome.Status == Failed {
		v.failures++
	}
	r := result{verdict: outcome, Subject: subject, Source: displayed(source)}
	var err error
	if v.JSON {
		encoder := json.NewEncoder(v.out)
		encoder.SetEscapeHTML(false)
		err = encoder.Encode(r)
	} else {
		_, err = fmt.Fprintln(v.out, r)
	}
	if v.err == nil {
		v.err = err
	}
}
