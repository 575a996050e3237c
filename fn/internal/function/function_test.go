package function_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

func TestEveryProblemInOneFatal(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{Earlier: fixture.Remote("w", "gitlab.com/acme/infra/vpc"), Input: `
trustXR: "yes"
credentials:
- name: git
  scopes: [gitlab.com/acme, 'https://user:` + fixture.Token + `@gitlab.com/']
  password: ` + fixture.Token + `
- {name: absent, scopes: ['https://github.com/']}
- {scopes: ['https://github.com/'], from: {}}
terraform: {providerConfig: {backend: {type: S3}}}
argocd:
  namespace: Argo_CD
  repositories: [{url: $(xr.spec.typo)}, {url: 'https://h.test/r', depth: 1.5}, {}]
`})
	wantRefused(t, c, problem.InvalidInput,
		"trustXR: is a string; write a boolean",
		"credentials[0].password: is an unknown field",
		"credentials[0].scopes[0]: \"gitlab.com/acme\" has no scheme",
		"credentials[0].scopes[1]: \"https://***@gitlab.com/\" embeds a password",
		"credentials[1].from.stepCredential: the step has no credential \"absent\", only [git, other]",
		"credentials[2].name: is required", "credentials[2].from: must have exactly one",
		"terraform.providerConfig.backend.type: must be one of Kubernetes, None",
		"terraform: Workspace \"w\": module \"gitlab.com/acme/infra/vpc\" could be the project",
		"argocd.namespace: is empty or not a valid namespace",
		"argocd.repositories[0].url: $(xr.spec.typo) has no value",
		"argocd.repositories[1].depth: is not a small whole number",
		"argocd.repositories[2].url: is required")
}

func TestMalformedRequests(t *testing.T) {
	wantRefused(t, fixture.Composer(t,
		rig.Composer{Input: fixture.Declared, Earlier: fixture.Remote("gitaccess-x", fixture.Network)}),
		problem.InvalidPipeline)
	rsp := rig.Response{
		RunFunctionResponse: fixture.Call(t, fixture.Function(), &fnv1.RunFunctionRequest{}),
	}
	wantText(t, rsp.Fatal(), "input: is missing")
}

// Server-side apply leaves null where an edit empties a section.
func TestNullSectionIsAnEmptyOne(t *testing.T) {
	composed := func(input string) rig.Response {
		return run(t, rig.Composer{
			Input:   fixture.GitLab + input,
			Earlier: fixture.Remote("w", fixture.Network),
			Cluster: fixture.DefaultConfig(fixture.S3("a")),
		})
	}
	sameDesired(t, composed("terraform: {}"), composed("terraform: null"))
	sameDesired(t, composed(fixture.Declared), composed("terraform: {providerConfig: null}"))
}

func TestOthersPassThrough(t *testing.T) {
	c := fixture.Composer(t, rig.Composer{
		Input:   fixture.GitLab + fixture.Declared,
		Context: "{a: {b: [1, null, true]}}",
		Earlier: fixture.Remote("w", fixture.Network) +
			"bucket: {apiVersion: s3/v1, kind: Bucket, spec: {size: 1.5, tags: {}, list: []}}\n",
	})
	req := c.Request(t)
	req.Desired.Composite = &fnv1.Resource{
		Resource:          req.GetContext(),
		ConnectionDetails: map[string][]byte{"k": {0, 255}},
		Ready:             fnv1.Ready_READY_TRUE,
	}
	for _, resource := range req.GetDesired().GetResources() {
		resource.Ready, resource.ConnectionDetails = fnv1.Ready_READY_FALSE, map[string][]byte{"a": []byte("b"), "c": nil}
	}
	rsp := c.Call(req)
	edited := rsp.GetDesired().GetResources()["w"]
	for what, same := range map[string]bool{
		"the tag":       rsp.GetMeta().GetTag() == "tag" && rsp.GetMeta().GetTtl().GetSeconds() == 60,
		"the context":   proto.Equal(req.GetContext(), rsp.GetContext()),
		"the composite": proto.Equal(req.GetDesired().GetComposite(), rsp.GetDesired().GetComposite()),
		"another step's resource": proto.Equal(req.GetDesired().GetResources()["bucket"],
			rsp.GetDesired().GetResources()["bucket"]),
		"a Workspace's state": edited.GetReady() == fnv1.Ready_READY_FALSE && len(edited.GetConnectionDetails()) == 2,
		"a second response":   proto.Equal(rsp, c.Call(req)),
	} {
		if !same {
			t.Errorf("%s differs", what)
		}
	}
	for _, key := range (rig.Response{RunFunctionResponse: rsp}).Keys("gitaccess-") {
		wantEqual(t, key+" is ready", true, rsp.GetDesired().GetResources()[key].GetReady() == fnv1.Ready_READY_TRUE)
	}
}

func TestReferences(t *testing.T) {
	rsp := run(t, rig.Composer{
		XR:      fixture.ClaimXR("repos: [{id: 12345678901, note: '$(xr.metadata.name)'}], map: {a.b: dotted}"),
		Context: "{apiextensions.crossplane.io/environment: {group: acme}, key: {list: [x, z]}}",
		Input: fixture.GitLab + `argocd:
  repositories:
  - {forEach: xr.spec.absent, optional: true, url: x}
  - forEach: $(xr.spec.repos)
    url: https://gitlab.com/$(env.group)/$(item.id).git
    name: $(item.note) $$(literal) $(namespace) $(xr.spec.absent:-default) $(xr.spec.map[a.b]) $(context.key.list[1])`,
	})
	data := only(t, rsp.Role("repo")).Data()
	wantEqual(t, "url", "https://gitlab.com/acme/12345678901.git", data["url"])
	wantEqual(t, "name", "$(xr.metadata.name) $(literal) team-a default dotted z", data["name"])
}

func TestResponseOverFourMiB(t *testing.T) {
	var earlier strings.Builder
	for i := range 5 {
		fmt.Fprintf(&earlier, "r%d: {kind: ConfigMap, data: {a: %s}}\n", i, strings.Repeat("x", 1<<20))
	}
	wantRefused(t, fixture.Composer(t, rig.Composer{Input: fixture.Declared, Earlier: earlier.String()}), problem.TooLarge)
	wantRefused(t, fixture.Composer(t, rig.Composer{
		XR: fixture.ClusterXR("list: [" + strings.Join(strings.Split("abcdefghijklmopqrstuvwxz", ""), ",") + "], long: " +
			strings.Repeat(
				"x",
				200<<10,
			)),
		Input: fixture.GitLab + "argocd: {repositories: [{forEach: xr.spec.list, " +
			"url: 'https://gitlab.com/acme/$(item)', name: $(xr.spec.long)}]}",
	}), problem.TooLarge)
}

// FuzzRun changes YAML, and not encoded bytes, so that most inputs get past the
// decoder. Package wire fuzzes the encoding.
func FuzzRun(f *testing.F) {
	for _, dir := range rig.Examples() {
		steps := rig.Objects(f, rig.ReadFile(f, dir, "composition.yaml"))[0].Items("spec.pipeline")
		f.Add(
			rig.ToJSON(steps[len(steps)-1].At("input").Struct),
			rig.ReadFile(f, dir, "xr.yaml"),
			fixture.Remote("a", fixture.Network)+fixture.Inline("b", fixture.ModuleBlocks("git@gitlab.com:acme/x"))+
				fixture.Application(
					"c",
					"source: {repoURL: '"+fixture.Network+"'}",
				),
			"token",
			fixture.Token,
		)
	}
	f.Fuzz(func(t *testing.T, input, xr, earlier, key, value string) {
		var parsed []rig.Object
		for _, text := range []string{input, xr, earlier} {
			objects, err := rig.Parse(text)
			if err != nil || len(objects) == 0 || rig.Leaks(text+key) || strings.Contains(text, "htpasswd") ||
				strings.ToValidUTF8(key, "") != key {
				return
			}
			parsed = append(parsed, objects[0])
		}
		data := map[string]string{key: value}
		c := fixture.Composer(t, rig.Composer{
			XR:          xr,
			Earlier:     earlier,
			Input:       "# " + map[bool]string{true: "exposeCredentials: true"}[strings.Contains(input, "exposeCredentials")],
			Credentials: map[string]map[string]string{"gitlab": data, "deploy-key": data, "gitea": data},
		})
		req := c.Request(t)
		req.Input = parsed[0].Struct
		if strings.HasPrefix(value, rig.Marker) || !rig.Leaks(value) {
			if rsp := c.Call(req); rsp.GetMeta().GetTag() != "tag" || len(rsp.GetResults()) > 1 ||
				!proto.Equal(rsp, c.Call(req)) {
				t.Errorf("the response is malformed or differs between calls: %v", rsp)
			}
		}
	})
}

func TestOneSecretForManyCredentialsIsReadOnce(t *testing.T) {
	var items strings.Builder
	for i := range 500 {
		fmt.Fprint(&items, i, ",")
	}
	c := fixture.Composer(t, rig.Composer{
		XR: fixture.ClaimXR("list: [" + items.String() + "]"),
		Input: "argocd: {}\ncredentials: [{forEach: xr.spec.list, name: c$(item), username: u$(item), " +
			"scopes: ['https://h.test/$(item)'], from: {secret: {name: git}}}]",
		Cluster: rig.SecretManifest("namespace: team-a, name: git",
			keys{"token": fixture.Token, "known_hosts": strings.Repeat("x", 200<<10)}),
	})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, rsp := c.Run(t)
	runtime.ReadMemStats(&after)
	if megabytes := (after.TotalAlloc - before.TotalAlloc) >> 20; !rsp.Available() || megabytes > 60 {
		t.Errorf("allocated %d MiB: %s", megabytes, rsp.Message())
	}
}
