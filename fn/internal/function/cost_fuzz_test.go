package function_test

import (
	"cmp"
	"flag"
	"runtime"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/test/rig"
)

func withSecret(key string) func(string) rig.Composer {
	return func(text string) rig.Composer {
		return rig.Composer{
			Input: fixture.GitLab + fixture.Declared, Earlier: fixture.Remote("w", fixture.Network),
			Credentials: map[string]keys{"git": {key: text}},
		}
	}
}

// tenantsPlaces has each place where a tenant's text meets a parser.
var tenantsPlaces = []func(text string) rig.Composer{
	func(code string) rig.Composer {
		return rig.Composer{Input: fixture.Declared, Earlier: fixture.Inline("w", code)}
	},
	func(value string) rig.Composer {
		code := "terraform {\n backend \"s3\" {\n key = " + value + "\n}\n}\n"
		return rig.Composer{
			Input: "terraform: {providerConfig: {backend: {type: None}}}", Earlier: fixture.Inline("w", code),
		}
	},
	func(code string) rig.Composer {
		return rig.Composer{Input: fixture.Declared, Earlier: fixture.Workspace("w", "opentofu.upbound.io/v1beta1", "",
			"forProvider: {source: Inline, inlineFormat: JSON, module: "+rig.Quote(code)+"}")}
	},
	func(text string) rig.Composer {
		return rig.Composer{
			XR:    fixture.ClaimXR("text: " + rig.Quote(text)),
			Input: `terraform: {providerConfig: {configuration: 'locals { a = "$(xr.spec.text)" }'}}`,
		}
	},
	withSecret("token"), withSecret("sshPrivateKey"), withSecret(".git-credentials"), withSecret(".dockerconfigjson"),
	withSecret("credentials"), withSecret("ca.crt"),
}

// FuzzCost looks for text whose cost grows faster than its length, by repeating a piece of it.
func FuzzCost(f *testing.F) {
	for place := range tenantsPlaces {
		f.Add(uint8(place), `{"a":[`, `"%a",`, "1]}", uint8(4))
	}
	f.Add(uint8(0), "a = <<E\n", "x\n", "E\n", uint8(10))
	f.Add(uint8(1), `"`, "${a}", `"`, uint8(30))
	f.Add(uint8(1), "[", "a.b[0],", "]", uint8(60))
	f.Add(uint8(5), "-----BEGIN RSA PRIVATE KEY-----\n", "AAAA", "\n-----END RSA PRIVATE KEY-----", uint8(30))
	// Only the fuzzer looks at the clock, as a test must pass on a busy machine.
	isFuzzing := flag.Lookup("test.fuzzworker").Value.String() == "true"

	f.Fuzz(func(t *testing.T, place uint8, start, piece, end string, kilobytes uint8) {
		text := start + strings.Repeat(piece, int(kilobytes)<<10/max(1, len(piece))) + end
		if !utf8.ValidString(text) || strings.ContainsFunc(text, isBeyondYAML) {
			return
		}
		c := tenantsPlaces[int(place)%len(tenantsPlaces)](text)
		c.XR = cmp.Or(c.XR, fixture.ClaimXR(""))
		req := c.Request(t)

		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		began := time.Now()
		fixture.Call(t, fixture.Function(), req)
		took := time.Since(began)
		runtime.ReadMemStats(&after)
		// This counts garbage too, so it is far above what is in use at once.
		const maxAllocated = 600 << 20
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > maxAllocated || isFuzzing && took > time.Second {
			t.Errorf("%d bytes of text took %s, and allocated %d MB", len(text), took, allocated>>20)
		}
	})
}

func isBeyondYAML(r rune) bool { return r >= 0x7f && r < 0xa0 || r >= 0xfffe && r <= 0xffff }
