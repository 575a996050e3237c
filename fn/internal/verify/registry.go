package verify

import (
	"context"
	"errors"
	"net/http"
	"path"

	"oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/errcode"

	"github.com/function-git-access/function-git-access/fn/internal/giturl"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

// errEnough ends a listing after its first page.
var errEnough = errors.New("enough")

// tryRegistry logs in as Helm does. It lists tags where it knows a whole repository: that
// of type oci, or an Application's chart.
func (v *verifier) tryRegistry(ctx context.Context, a argoSecret, u giturl.URL, ca string) verdict {
	client, outcome := httpClient(a, ca)
	if client == nil {
		return outcome
	}
	ctx, cancel := context.WithTimeout(ctx, v.Timeout)
	defer cancel()
	registry, err := remote.NewRegistry(u.Host)
	if err != nil {
		return failed("the url is not valid", "correct it")
	}
	login := auth.Credential{Username: a.get("username"), Password: a.get("password")}
	registry.Client = &auth.Client{Client: client, Credential: auth.StaticCredential(registry.Reference.Host(), login)}
	registry.PlainHTTP = a.has("insecureOCIForceHttp")

	switch {
	case a.chart != "" || a.get("type") == v1alpha1.TypeOCI && u.Path != "" && !u.Directory:
		err = listTags(ctx, registry, path.Join(u.Path, a.chart))
	case a.has("password"):
		err = registry.Ping(ctx)
	default:
		return unchecked("it has no login to try, and names no chart", "add an Application that uses it to the input")
	}
	return registryVerdict(ctx, a, err)
}

func listTags(ctx context.Context, registry *remote.Registry, name string) error {
	repository, err := registry.Repository(ctx, name)
	if err != nil {
		return err
	}
	return repository.Tags(ctx, "", func([]string) error { return errEnough })
}

func registryVerdict(ctx context.Context, a argoSecret, err error) verdict {
	answer, isAnswer := errors.AsType[*errcode.ErrorResponse](err)
	isRefusal := errors.Is(err, auth.ErrBasicCredentialNotFound) ||
		isAnswer && (answer.StatusCode == http.StatusUnauthorized || answer.StatusCode == http.StatusForbidden)
	switch {
	case err == nil || errors.Is(err, errEnough):
		return verdicts[none]
	case ctx.Err() != nil:
		return verdicts[timedOut]
	case isRefusal && a.has("password"):
		return verdicts[wrongLogin]
	case isRefusal:
		return verdicts[noLogin]
	case isAnswer && answer.StatusCode == http.StatusNotFound:
		return verdicts[notFound]
	case isAnswer:
		return verdicts[serverError]
	}
	if trouble := diagnose(err.Error()); trouble != unknown {
		return verdicts[trouble]
	}
	return failed("the host does not answer as a registry does", "correct the URL")
}
