// Command argocd-oracle answers questions with Argo CD's own code. It reads
// one question as JSON on stdin, and writes the answer on stdout.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"

	"github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"github.com/argoproj/argo-cd/v3/util/argo/normalizers"
	"github.com/argoproj/argo-cd/v3/util/db"
	"github.com/argoproj/argo-cd/v3/util/git"
	"github.com/argoproj/argo-cd/v3/util/settings"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/fake"
)

const namespace = "argocd"

type question struct {
	// Look URL up among Secrets, and with Connect list and fetch it.
	Secrets []corev1.Secret
	URL     string
	Project string
	Write   bool
	Connect bool

	// Or apply Ignore to Object.
	Ignore []v1alpha1.ResourceIgnoreDifferences
	Object *unstructured.Unstructured

	// Or normalize URLs.
	Normalize []string
}

type answer struct {
	Repository *v1alpha1.Repository       `json:",omitempty"`
	Object     *unstructured.Unstructured `json:",omitempty"`
	Normalized []string
	Head       string
	Error      string
}

func main() {
	var q question
	if err := json.NewDecoder(os.Stdin).Decode(&q); err != nil {
		log.Fatal(err)
	}
	var a answer
	var err error
	switch {
	case q.Object != nil:
		a.Object, err = q.Object, ignore(q)
	case q.Normalize != nil:
		for _, url := range q.Normalize {
			a.Normalized = append(a.Normalized, git.NormalizeGitURL(url))
		}
	default:
		if a.Repository, err = lookUp(q); err == nil && q.Connect {
			a.Head, err = connect(a.Repository)
		}
	}
	if err != nil {
		a.Error = err.Error()
	}
	if err := json.NewEncoder(os.Stdout).Encode(a); err != nil {
		log.Fatal(err)
	}
}

func ignore(q question) error {
	n, err := normalizers.NewIgnoreNormalizer(q.Ignore, nil, normalizers.IgnoreNormalizerOpts{})
	if err != nil {
		return err
	}
	return n.Normalize(q.Object)
}

func lookUp(q question) (*v1alpha1.Repository, error) {
	meta := func(name string) metav1.ObjectMeta {
		return metav1.ObjectMeta{
			Name:      name,
			Namespace: namespace,
			Labels:    map[string]string{"app.kubernetes.io/part-of": "argocd"},
		}
	}
	objects := []runtime.Object{
		&corev1.ConfigMap{ObjectMeta: meta("argocd-cm")},
		&corev1.Secret{ObjectMeta: meta("argocd-secret")},
	}
	for i := range q.Secrets {
		objects = append(objects, &q.Secrets[i])
	}
	ctx, client := context.Background(), fake.NewClientset(objects...)
	store := db.NewDB(namespace, settings.NewSettingsManager(ctx, client, namespace), client)
	// One bad Secret breaks these listings for every Application.
	if _, err := store.ListHelmRepositories(ctx); err != nil {
		return nil, err
	}
	if _, err := store.GetAllHelmRepositoryCredentials(ctx); err != nil {
		return nil, err
	}
	if q.Write {
		return store.GetWriteRepository(ctx, q.URL, q.Project)
	}
	return store.GetRepository(ctx, q.URL, q.Project)
}

func connect(repo *v1alpha1.Repository) (string, error) {
	dir, err := os.MkdirTemp("", "argocd-oracle")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	client, err := git.NewClientExt(
		repo.Repo,
		dir+"/repo",
		repo.GetGitCreds(askPass{dir}),
		repo.IsInsecure(),
		false,
		repo.Proxy,
		repo.NoProxy,
	)
	if err != nil {
		return "", err
	}
	head, err := client.LsRemote("HEAD")
	if err != nil {
		return "", fmt.Errorf("ls-remote: %w", err)
	}
	if err := client.Init(); err != nil {
		return "", fmt.Errorf("init: %w", err)
	}
	if err := client.Fetch(""); err != nil {
		return "", fmt.Errorf("fetch: %w", err)
	}
	return head, nil
}

// askPass stands in for the repo-server's askpass service.
type askPass struct{ dir string }

func (a askPass) Add(username, password string) string {
	script := "#!/bin/sh\ncase $1 in Username*) cat \"$0.username\";; *) cat \"$0.password\";; esac\n"
	path := a.dir + "/askpass"
	for name, content := range map[string]string{
		path: script, path + ".username": username,
		path + ".password": password,
	} {
		if err := os.WriteFile(name, []byte(content), 0o700); err != nil {
			log.Fatal(err)
		}
	}
	return path
}

func (askPass) Remove(string) {}

func (askPass) Environ(id string) []string {
	return []string{"GIT_ASKPASS=" + id, "GIT_TERMINAL_PROMPT=0"}
}
