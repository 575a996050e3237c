// Package function is RunFunction: an encoded request in, an encoded response
// out.
package function

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/function-git-access/function-git-access/fn/internal/argocd"
	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/credential"
	"github.com/function-git-access/function-git-access/fn/internal/htpasswd"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/terraform"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// A Function composes access to repositories.
type Function struct {
	Log logging.Logger
	TTL time.Duration
}

// Run answers one RunFunctionRequest.
func (f *Function) Run(ctx context.Context, request string) ([]byte, error) {
	req, err := wire.DecodeRequest(request)
	if err != nil {
		return nil, err
	}
	run := compose.New(req, req.Input.Get("trustXR").Bool())
	if err := plan(ctx, run); err != nil {
		return nil, err
	}
	rsp := run.Respond(f.TTL)
	encoded, err := rsp.Encode()
	if err == nil && len(encoded) > compose.MaxResponseSize {
		encoded, err = tooLarge(rsp.Head).Encode()
	}
	// Nothing else of a request is safe to log.
	f.Log.Debug("Ran function", "tag", req.Tag, "kind", run.XR.Kind, "namespace", run.XR.Namespace, "name", run.XR.Name,
		"resources", len(rsp.Desired.Resources), "requirements", len(rsp.Head.GetRequirements().GetResources()))
	return encoded, err
}

func plan(ctx context.Context, run *compose.Run) error {
	in, problems := decodeInput(run.Request.Input)
	for _, p := range problems {
		run.RefuseMalformed(p.path, p.message)
	}
	if in == nil {
		return nil
	}
	in.Default()
	for _, err := range in.Validate() {
		run.RefuseMalformed(err.Field, err.Detail)
	}
	checkRequest(run)
	if in.Terraform == nil && in.ArgoCD == nil && len(in.Htpasswd) == 0 {
		// It is no error, as this is how a Composition leaves the function.
		run.Note("input: asks for nothing; add terraform: {}, argocd: {} or htpasswd, or remove the step once it composes nothing")
	}
	root := run.At("")
	run.SecretNamespace = root.CheckNamespace("secretNamespace", root.Trusted("secretNamespace", in.SecretNamespace))
	if !root.OK() {
		// Too much depends on it to wait.
		run.Refuse("secretNamespace", "has no valid value; correct it")
	}
	creds, err := credential.Resolve(ctx, run, in)
	if err != nil {
		return err
	}
	terraform.Plan(run, in.Terraform, creds)
	argocd.Plan(run, in.ArgoCD, creds)
	htpasswd.Plan(ctx, run, in.Htpasswd)
	return nil
}

func checkRequest(run *compose.Run) {
	if run.XR.Name == "" {
		run.Refuse("xr", "has no metadata.name, from which every composed name follows; give it one")
	}
	for key := range run.Request.Desired.Resources {
		if strings.HasPrefix(key, names.KeyPrefix) {
			run.Refuse("pipeline", "an earlier step composes "+strconv.Quote(key)+", but names that start with "+names.KeyPrefix+
				" are this step's; rename it, and run this function once in a pipeline")
		}
	}
}

func tooLarge(head *fnv1.RunFunctionResponse) wire.Response {
	if results := head.GetResults(); len(results) == 0 || results[0].GetSeverity() != fnv1.Severity_SEVERITY_FATAL {
		compose.Fatal(head, compose.TooLarge)
	}
	head.Requirements = nil
	return wire.Response{Head: head}
}
