package stack

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/function-git-access/function-git-access/test/rig"
)

// auditPolicy records what the controllers ask for, and no content.
const auditPolicy = `apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules:
- {level: Metadata, userGroups: ["system:serviceaccounts"]}
- {level: None}
`

// A Request is one that a controller made of the API server.
type Request struct {
	Verb        string
	RequestURI  string
	User        struct{ Username string }
	ObjectRef   struct{ Resource string }
	Annotations map[string]string
	Received    time.Time `json:"requestReceivedTimestamp"`
}

// Denied reports whether RBAC refused the request.
func (r Request) Denied() bool { return r.Annotations["authorization.k8s.io/decision"] == "forbid" }

func (s *Stack) auditLog() string { return filepath.Join(s.dir, "audit.log") }

// Requests returns the controllers' requests since the XRDs were installed.
// Before that, a controller can be ahead of the RBAC manager.
func (s *Stack) Requests(t *testing.T) []Request {
	t.Helper()
	var requests []Request
	for line := range strings.Lines(rig.ReadFile(t, s.auditLog())) {
		if !strings.HasSuffix(line, "\n") {
			break // The API server is still writing it.
		}
		var r Request
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatalf("cannot read the audit log: %v", err)
		}
		if r.Received.After(s.readyAt) {
			requests = append(requests, r)
		}
	}
	return requests
}
