package modsource

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/function-git-access/function-git-access/fn/internal/forge"
	"github.com/function-git-access/function-git-access/fn/internal/giturl"
)

type row struct {
	input, want string
	refuse      bool
	// reason is text that the error must hold.
	reason string
}

func rows(tb testing.TB) []row {
	tb.Helper()
	var all []row
	for _, file := range []string{"module-sources.tsv", "more-sources.tsv"} {
		content, err := os.ReadFile("testdata/" + file)
		if err != nil {
			tb.Fatal(err)
		}
		for line := range strings.Lines(string(content)) {
			if strings.HasPrefix(line, "#") {
				continue
			}
			columns := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
			r := row{input: strings.NewReplacer(`\n`, "\n", `\\`, `\`).Replace(columns[0]), want: columns[1]}
			if r.want == "leave alone" {
				r.want = r.input
			}
			if r.reason, r.refuse = strings.CutPrefix(r.want, "refuse because "); file == "module-sources.tsv" {
				r.reason = "; " // a remedy follows the cause
			}
			all = append(all, r)
		}
	}
	return all
}

func sortQuery(source string) string {
	base, query, _ := strings.Cut(source, "?")
	return base + "?" + strings.Join(slices.Sorted(strings.SplitSeq(query, "&")), "&")
}

func TestNormalize(t *testing.T) {
	for _, r := range rows(t) {
		got, err := Normalize(r.input, Options{})
		switch {
		case r.refuse && (err == nil || !strings.Contains(err.Error(), r.reason)):
			t.Errorf("%q: want %q, got %q, %v", r.input, r.want, got, err)
		case r.refuse:
			for _, secret := range []string{"s3cret", "ghp_EXAMPLETOKEN", "sshkey=AAAA", "secret=B"} {
				if message := giturl.Quote(r.input) + err.Error(); strings.Contains(message, secret) {
					t.Errorf("%q: the message shows a secret: %s", r.input, message)
				}
			}
		case err != nil || sortQuery(got.String()) != sortQuery(r.want) || r.want == r.input && got.String() != r.input:
			t.Errorf("%q: want %q, got %q, %v", r.input, r.want, got, err)
		case (got.String() != r.input) != (len(got.Changes) > 0):
			t.Errorf("%q: became %q, with the changes %q", r.input, got, got.Changes)
		}
	}
}

func TestOptions(t *testing.T) {
	block := Options{Block: true}
	inScope := Options{InScope: func(giturl.URL) bool { return true }}
	cases := map[string]struct {
		options     Options
		input, want string
		kind        Kind
	}{
		"AScopeProvesGit": {
			inScope,
			"https://git.example.com/org/repo",
			"git::https://git.example.com/org/repo?ref=HEAD",
			Git,
		},
		"AScopeKeepsAnArchive": {
			inScope,
			"https://git.example.com/org/mod.zip",
			"https://git.example.com/org/mod.zip",
			Other,
		},
		"EntrypointInArchive": {
			Options{Entrypoint: true},
			"https://github.com/o/r/archive/v1.zip",
			"https://github.com/o/r/archive/v1.zip",
			Other,
		},
		"BlockNeedsNoRef": {block, "https://gitlab.com/o/r.git", "git::https://gitlab.com/o/r.git", Git},
		"BlockAlwaysClones": {
			block,
			"git::https://h.test/r.git?ref=HEAD&depth=1",
			"git::https://h.test/r.git?depth=1",
			Git,
		},
		"BlockLocal":            {block, "../vpc", "../vpc", Other},
		"BlockPublicRegistry":   {block, "terraform-aws-modules/vpc/aws//x", "terraform-aws-modules/vpc/aws//x", Other},
		"BlockPrivateRegistry":  {block, "app.terraform.io/org/vpc/aws", "app.terraform.io/org/vpc/aws", Registry},
		"BlockGitLabIsRegistry": {block, "gitlab.com/group/vpc/aws", "gitlab.com/group/vpc/aws", Registry},
		"BlockGitHubIsGit":      {block, "github.com/org/vpc/aws", "git::https://github.com/org/vpc.git//aws", Git},
		"BlockOCI":              {block, "oci://r.test/m?tag=1", "oci://r.test/m?tag=1", Other},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got, err := Normalize(tc.input, tc.options)
			if err != nil || got.String() != tc.want || got.Kind != tc.kind {
				t.Errorf("want %q of kind %d, got %q of kind %d, %v", tc.want, tc.kind, got, got.Kind, err)
			}
		})
	}
}

func TestWithToken(t *testing.T) {
	for input, want := range map[string]string{
		"git@github.com:org/repo//vpc?ref=v1":          "git::https://github.com/org/repo.git//vpc?ref=v1",
		"ssh://git@git.example.com:22/org/repo.git":    "git::https://git.example.com/org/repo.git?ref=HEAD",
		"git@ssh.dev.azure.com:v3/org/proj/repo":       "git::https://dev.azure.com/org/proj/_git/repo?ref=HEAD",
		"https://org@dev.azure.com/org/proj/_git/repo": "git::https://dev.azure.com/org/proj/_git/repo?ref=HEAD",
		"git::ssh://git@h.test:7999/p/r.git?ref=main":  "git::https://h.test/scm/p/r.git?ref=main",
		"git::ssh://git@h.test:2222/p/r.git?ref=main":  "git::ssh://git@h.test:2222/p/r.git?ref=main",
	} {
		got, err := Normalize(input, Options{})
		if got = got.WithToken(forge.HTTPSOnAnyScope(got.Repo)); err != nil || got.String() != want {
			t.Errorf("%q: want %q, got %q, %v", input, want, got, err)
		}
	}
}
