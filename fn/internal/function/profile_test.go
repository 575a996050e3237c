package function_test

import (
	"fmt"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/function-git-access/function-git-access/fn/internal/fixture"
	"github.com/function-git-access/function-git-access/test/rig"
)

// BenchmarkRun is for -cpuprofile. The figures in the docs come from test/bench.
func BenchmarkRun(b *testing.B) {
	for _, n := range []int{1, 100} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			var repositories, earlier strings.Builder
			for i := range n {
				fmt.Fprintf(&repositories, "{name: app-%[1]d, url: 'https://gitlab.com/acme/app-%[1]d.git'}, ", i)
				earlier.WriteString(
					fixture.Remote(fmt.Sprint("w", i), fmt.Sprintf("https://gitlab.com/acme/module-%d.git?ref=v1", i)),
				)
			}
			c := fixture.Composer(b, rig.Composer{
				XR:      fixture.ClusterXR("repositories: [" + repositories.String() + "]"),
				Earlier: earlier.String(),
				Input: fixture.GitLab + "terraform: {providerConfig: {}, usages: false}\n" +
					"argocd: {repositories: [{forEach: xr.spec.repositories, url: $(item.url), name: $(item.name)}]}",
			})
			c.Reconcile(b)
			encoded, _ := proto.Marshal(c.Request(b))
			f, request := fixture.Function(), string(encoded)
			b.ReportAllocs()
			for b.Loop() {
				_, release, err := f.Run(b.Context(), request)
				if err != nil {
					b.Fatal(err)
				}
				release()
			}
		})
	}
}
