package function_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
	"github.com/function-git-access/function-git-access/test/rig"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^( *)```(yaml|sh)\n(.*?)^ *```")
	heredoc   = regexp.MustCompile(`(?s)<<EOF\n(.*?)\nEOF`)
	// notAnInput starts the snippets that are of something else: an alert, or another object's metadata.
	notAnInput = regexp.MustCompile(`^(- alert|metadata):`)
)

// inputsIn returns the inputs in a page, whether whole or in part, alone or in a step or a Composition.
func inputsIn(t *testing.T, page string) (inputs []rig.Object) {
	t.Helper()
	for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		text := strings.ReplaceAll("\n"+block[3], "\n"+block[1], "\n")[1:]
		switch manifest := heredoc.FindStringSubmatch(text); {
		case manifest != nil && strings.Contains(text, "kubectl apply"):
			text = manifest[1]
		case block[2] == "sh" || notAnInput.MatchString(text):
			continue
		case strings.HasPrefix(text, "- step:"):
			text = "kind: Composition\nspec:\n  pipeline:\n    " + strings.ReplaceAll(text, "\n", "\n    ")
		}
		for _, o := range rig.Objects(t, text) {
			candidates := []rig.Object{o}
			for _, step := range o.Items("spec.pipeline") {
				candidates = append(candidates, step.At("input"))
			}
			for _, input := range candidates {
				if kind := input.Text("kind"); input.Struct != nil && (kind == "" || kind == "GitAccess") {
					inputs = append(inputs, input)
				}
			}
		}
	}
	return inputs
}

func TestEachInputInTheDocsDecodes(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(rig.Root(), "docs", "*.md"))
	count := 0
	for _, page := range append(pages, filepath.Join(rig.Root(), "README.md")) {
		for _, input := range inputsIn(t, rig.ReadFile(t, page)) {
			count++
			input.SetText("apiVersion", "gitaccess.fn.crossplane.io/v1alpha1")
			input.SetText("kind", "GitAccess")
			req := fixture.Composer(t, rig.Composer{}).Request(t)
			req.Input = input.Struct
			// A snippet may refer to what only its own XR or step has, so other problems do not count.
			rsp := rig.Response{RunFunctionResponse: fixture.Call(t, fixture.Function(), req)}
			if strings.Contains(rsp.Message(), string(problem.InvalidInput)) {
				t.Errorf("%s: %s\n%s", filepath.Base(page), rig.ToJSON(input.Struct), rsp.Message())
			}
		}
	}
	if count < 25 {
		t.Errorf("only %d inputs were found", count)
	}
}
