package function_test

import (
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/prometheus/common/expfmt"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/fn/internal/function"
	"github.com/function-git-access/function-git-access/test/costly"
	"github.com/function-git-access/function-git-access/test/rig"
)

func callsTo(t *testing.T, f *function.Function) func(*fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	return func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse { return fixture.Call(t, f, req) }
}

// What these cost is in test/bench.
func TestCostlyRequestsAreAnsweredOrRefusedByName(t *testing.T) {
	for _, tc := range costly.Cases {
		t.Run(tc.Name, func(t *testing.T) {
			c := tc.Composer()
			c.Call = callsTo(t, fixture.Function())
			if _, rsp := c.Run(t); !strings.Contains(rsp.Message(), tc.Says) {
				t.Errorf("want %q, got %.400s", tc.Says, rsp.Message())
			}
		})
	}
}

func TestALargeRealModulePasses(t *testing.T) {
	const resource = `
resource "aws_iam_role_policy" "reader" {
  name   = "${var.prefix}-reader"
  role   = aws_iam_role.reader.id
  tags   = merge(local.tags, { purpose = "Reads the logs of every account in the organisation" })
  policy = <<-POLICY
    {
      "Version": "2012-10-17",
      "Statement": [{"Effect": "Allow", "Action": "s3:GetObject", "Resource": "${aws_s3_bucket.logs.arn}/*"}]
    }
  POLICY
}
`
	code := strings.Repeat(resource, 530) + fixture.ModuleBlocks("git::"+fixture.Network)
	code += "terraform {\n backend \"s3\" { key = \"k\" }\n}\n"
	rsp := run(t, rig.Composer{
		Input: fixture.GitLab + "terraform: {providerConfig: {backend: {type: None}}}", Earlier: fixture.Inline("w", code),
	})
	wantEqual(t, "over 200 kB", true, len(code) > 200_000)
	wantEqual(t, "the message", "serves 1 Workspace", rsp.Message())
}

func TestCallsAreCountedByOutcomeAndCode(t *testing.T) {
	f := fixture.Function()
	missing := "credentials: [{name: c, scopes: ['https://h.test'], from: {secret: {namespace: a, name: b}}}]\nargocd: {}"
	for _, c := range []rig.Composer{
		{XR: fixture.ClusterXR(""), Input: missing}, {XR: fixture.ClusterXR(""), Input: "misspelt: {}"},
		costly.Cases[0].Composer(),
	} {
		c.Call = callsTo(t, f)
		c.Run(t)
	}
	text, err := testutil.CollectAndFormat(f.Metrics(), expfmt.TypeTextPlain,
		"function_calls_total", "function_problems_total", "function_over_budget_total", "function_lane_calls")
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, string(text),
		`function_calls_total{outcome="Fetching"} 1`, `function_calls_total{outcome="Waiting"} 1`,
		`function_calls_total{outcome="Refused"} 2`, `function_calls_total{outcome="Available"} 0`,
		`function_problems_total{code="SourceMissing"} 1`, `function_problems_total{code="OverBudget"} 1`,
		`function_over_budget_total{account="code"} 1`, `function_lane_calls{lane="heavy",state="running"} 0`)
}
