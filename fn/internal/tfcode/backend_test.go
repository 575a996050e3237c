package tfcode

import (
	"strings"
	"testing"
)

func block(kind string, lines ...string) string {
	return "terraform {\n backend \"" + kind + "\" {\n" + strings.Join(lines, "\n") + "\n}\n}\n"
}

func configured(kind string, lines ...string) Backend {
	return Backend{Configuration: block(kind, lines...)}
}

func locals(lines ...string) string { return "locals {\n" + strings.Join(lines, "\n") + "\n}\n" }

const (
	bucket = `bucket = "b"`
	key    = `key = "a"`
)

func TestWhatMovesAState(t *testing.T) {
	s3 := configured("s3", bucket, key)
	readsLocal, readsCall := block("s3", bucket, "key = local.k"), block("s3", bucket, "key = lower(local.k)")
	readsVariable := block("s3", bucket, "key = var.k") + "variable \"k\" { default = \"a\" }\n"
	for name, tc := range map[string]struct {
		before, after Backend
		want          string
	}{
		"Layout":       {s3, Backend{Configuration: "provider \"aws\" {}\n" + block("s3", `key="a" # note`, bucket)}, ""},
		"LoginAndLock": {s3, configured("s3", bucket, key, "use_lockfile = true", "encrypt = true", "profile = var.p"), ""},
		"ADefault":     {s3, configured("s3", bucket, key, `workspace_key_prefix = "env:"`, "region = null"), ""},
		"IntoTheFile":  {s3, Backend{Configuration: block("s3", bucket), File: key}, ""},
		"IntoInitArgs": {
			s3, Backend{Configuration: block("s3", bucket), InitArgs: []string{"-backend-config", "key=a"}},
			"",
		},
		"IntoTheModule": {s3, Backend{Module: s3.Configuration}, ""},
		"IntoJSON": {
			s3, Backend{Module: `{"terraform": {"backend": {"s3": {"bucket": "b", "key": "a"}}}}`, JSON: true},
			"",
		},
		"IntoALocal": {s3, Backend{Configuration: readsLocal, Module: locals(`k = "${local.j}"`, `j = "a"`)}, ""},
		"NewSpelling": {
			configured("s3", `endpoint = "e"`), configured("s3", "endpoints = {\n\"s3\" = \"e\"\nsts = \"x\"\n}"), "",
		},
		"FormattedList": {configured("s3", `x = ["a","b"]`), configured("s3", "x = [\n\"a\",\n \"b\", # c\n]"), ""},
		"OIDC":          {configured("azurerm", key), configured("azurerm", key, "use_oidc = true"), ""},
		"Labels":        {configured("kubernetes"), configured("kubernetes", `labels = { a = "b" }`, "exec {\n}"), ""},
		"APassword": {
			configured("pg", `conn_str = "postgres://u:old@h/db"`), configured("pg", `conn_str = "postgres://u:new@h/db"`), "",
		},
		"DatabaseSpelling": {
			configured("pg", `conn_str = "postgres://a@H:5432/db?sslmode=require"`),
			configured("pg", `conn_str = "host=h user=b password=p dbname=db"`), "",
		},
		"FinalSlash": {configured("gcs", `prefix = "p"`), configured("gcs", `prefix = "p/"`), ""},
		"Repaired":   {Backend{Configuration: "terraform {"}, s3, ""},
		"AnotherLocal": {
			Backend{Configuration: readsCall, Module: locals(`k = "A"`, "x = 1")},
			Backend{Configuration: readsCall, Module: locals(`k = "A"`, "x = 2")}, "",
		},
		"LoginOfAnUnseenBlock": {Backend{File: key}, Backend{File: key + "\nsecret_key = \"s\""}, ""},

		"Key":               {s3, configured("s3", bucket, `key = "b"`), "key"},
		"Type":              {s3, configured("gcs", bucket, key), "type"},
		"Removed":           {s3, Backend{}, "type"},
		"Unknown":           {s3, configured("s3", bucket, key, "novelty = 1"), "novelty"},
		"HarmlessForOthers": {configured("gcs"), configured("gcs", "encrypt = true"), "encrypt"},
		"Endpoint":          {s3, configured("s3", bucket, key, `endpoints = { s3 = "e" }`), "endpoints.s3"},
		"NestedBlock":       {configured("remote"), configured("remote", `workspaces { prefix = "p" }`), "workspaces.prefix"},
		"File":              {s3, Backend{Configuration: s3.Configuration, File: `key = "b"`}, "key"},
		"InitArgs": {
			s3, Backend{Configuration: s3.Configuration, InitArgs: []string{"--backend-config=key=b"}},
			"key",
		},
		"UnseenFile": {
			s3, Backend{Configuration: s3.Configuration, InitArgs: []string{"-backend-config=f"}},
			unseenFile,
		},
		"Broken": {s3, Backend{Configuration: "terraform {"}, invalidCode},
		"Database": {
			configured("pg", `conn_str = "postgres://h/a"`),
			configured("pg", `conn_str = "postgres://h/b"`), "conn_str",
		},
		"Env": {
			s3, Backend{Configuration: s3.Configuration, Env: []Variable{{Name: "AWS_S3_ENDPOINT", Value: "e"}}}, "endpoints.s3",
		},
		"ArgumentsInEnv": {
			s3, Backend{
				Configuration: s3.Configuration,
				Env:           []Variable{{Name: "TF_CLI_ARGS_init", Value: `-backend-config="key=b"`}},
			},
			"key",
		},
		"EnvOfAnUnseenBlock": {Backend{}, Backend{Env: []Variable{{Name: "PG_SCHEMA_NAME", Value: "s"}}}, "schema_name"},
		"PastTheLimits": {
			s3, configured("s3", bucket, key, strings.Repeat("n", maxNameLength)+" = { a = 1 }"),
			"bucket",
		},
		"BehindASecondBlock": {
			Backend{Configuration: block("s3", key), Module: block("s3", key)},
			Backend{Configuration: block("s3", `key = "b"`), Module: block("s3", key)}, "config's key",
		},
		"LocalOfTheModule": {
			Backend{Configuration: readsLocal, Module: locals(`k = "a"`)},
			Backend{Configuration: readsLocal, Module: locals(`k = "b"`)}, "key",
		},
		"LocalBehindACall": {
			Backend{Configuration: readsCall, Module: locals("k = upper(local.j)", `j = "a"`)},
			Backend{Configuration: readsCall, Module: locals("k = upper(local.j)", `j = "b"`)}, "local.j",
		},
		"LocalInJSON": {
			Backend{Configuration: readsLocal, Module: `{"locals": {"k": "${local.j}", "j": "a"}}`, JSON: true},
			Backend{Configuration: readsLocal, Module: `{"locals": {"k": "${local.j}", "j": "b"}}`, JSON: true}, "local.j",
		},
		"Variable": {
			Backend{Configuration: readsVariable},
			Backend{Configuration: readsVariable, Env: []Variable{{Name: "TF_VAR_k", Value: "b"}}}, "var.k",
		},
	} {
		if got := tc.after.Place(nil).MovedFrom(tc.before.Place(nil)); got != tc.want {
			t.Errorf("%s: want %q, got %q", name, tc.want, got)
		}
	}
}

func TestPlacesThatAreNotKnown(t *testing.T) {
	if configured("s3", bucket, key).Place(nil).ID != configured("s3", bucket, key, `region = "r"`).Place(nil).ID ||
		configured("s3", bucket, key).Place(nil).ID == "" {
		t.Error("one bucket and key are not one place")
	}
	for name, b := range map[string]Backend{
		"NoBlock":        {},
		"Partial":        configured("s3", bucket),
		"Variable":       configured("s3", bucket, "key = var.k"),
		"Cycle":          {Configuration: block("s3", bucket, "key = local.k") + locals("k = local.k")},
		"Local":          configured("local"),
		"MountedCluster": configured("kubernetes", `secret_suffix = "s"`, `config_path = "kubeconfig"`),
		"FileInInitArgs": {Configuration: block("s3", bucket, key), InitArgs: []string{"-backend-config=f"}},
		"FromASecret":    {Configuration: block("pg"), Env: []Variable{{Name: "PG_CONN_STR", Value: "s", Elsewhere: true}}},
	} {
		if id := b.Place(nil).ID; id != "" {
			t.Errorf("%s: got %q", name, id)
		}
	}
}

// These hashes are in labels, by which one release has to find another's Workspaces.
func TestStateIDsArePermanent(t *testing.T) {
	suffixed := func(suffix string) *Place {
		return configured("kubernetes", "secret_suffix = "+Quote(suffix)).Place(nil)
	}
	s3 := configured("s3", bucket, key).Place(nil)
	got := s3.ID + " " + s3.StateID("web") + " " + suffixed("prod-x").StateID("web") + " " +
		suffixed("x").StateID("web-prod")
	if want := "S7LLSJV4ZYDZ DLOE5KN4NMOQ 6M4FX6FDEIJQ 6M4FX6FDEIJQ"; got != want {
		t.Errorf("want %s, got %s", want, got)
	}
}

func TestReconfigure(t *testing.T) {
	plain := configured("s3", key).Place(nil)
	if !configured("s3", key, "encrypt = true").Place(nil).NeedsReconfigure(plain) {
		t.Error("a new setting needs none")
	}
	cloud := Backend{Configuration: "terraform {\n cloud { token = \"t\" }\n}"}
	if configured("s3", "# note", key).Place(nil).NeedsReconfigure(plain) || cloud.Place(nil).NeedsReconfigure(plain) {
		t.Error("a comment or a cloud block needs it")
	}
}

func FuzzPlace(f *testing.F) {
	f.Add(block("s3", bucket, "key = local.k", "endpoints = { (local.k) = null }"), locals(`k = "${local.j}${local.j}"`),
		false)
	f.Add("", `{"terraform": {"cloud": {"workspaces": {"name": "${var.a}"}}}}`, true)
	f.Fuzz(func(t *testing.T, configuration, module string, isJSON bool) {
		b := Backend{Configuration: configuration, Module: module, JSON: isJSON}
		before := b.Place(nil)
		b.File = "# a comment"
		if moved := b.Place(nil).MovedFrom(before); moved != "" && moved != invalidCode {
			t.Errorf("a comment moves it by %s", moved)
		}
	})
}

func FuzzDatabase(f *testing.F) {
	f.Add("h:5432/db?sslmode=require")
	f.Fuzz(func(t *testing.T, rest string) {
		// Text that is no URL comes back as it is.
		one, other := "postgres://u:one@"+rest, "postgres://u:other@"+rest
		if database(one) != one && database(one) != database(other) {
			t.Errorf("the password matters before %q", rest)
		}
	})
}
