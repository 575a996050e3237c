package api

import (
	"cmp"
	"strings"

	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
)

// A Variable is an entry of a Workspace's env. It has a value or a Secret's key.
type Variable struct {
	Name, Value string
	From        SecretKey

	// theirs is the whole entry, if it was read. It may have other fields.
	theirs wire.Value
}

// IsForGit reports whether git reads the variable.
func (v Variable) IsForGit() bool { return strings.HasPrefix(v.Name, gitconfig.VariablePrefix) }

func (v Variable) write(list *wire.Writer) {
	if v.theirs.Exists() {
		list.Item(v.theirs)
		return
	}
	list.ObjectItem(func() {
		list.Text("name", v.Name)
		if v.From.Name != "" {
			v.From.write(list, "secretKeyRef")
		} else {
			list.Value("value", wire.String(v.Value))
		}
	})
}

// ValueOrOrigin returns the value, or else words for the key that has it.
func (v Variable) ValueOrOrigin() (text string, isOrigin bool) {
	key := cmp.Or(v.From, readSecretKey(v.theirs.Get("configMapKeyRef")))
	if v.Value != "" || key.Name == "" {
		return v.Value, false
	}
	return key.Namespace + "/" + key.Name + "/" + key.Key, true
}

// Variables returns the Workspace's env.
func (w *Workspace) Variables() []Variable { return w.VariablesThat(func(string) bool { return true }) }

// VariablesThat returns the variables whose names pass a test.
func (w *Workspace) VariablesThat(test func(name string) bool) []Variable {
	var all []Variable
	for v := range w.env.EachItem() {
		if name := v.Text("name"); test(name) {
			value, _ := v.Get("value").Scalar()
			all = append(all, Variable{Name: name, Value: value, From: readSecretKey(v.Get("secretKeyRef")), theirs: v})
		}
	}
	return all
}

// An Env is a whole env, encoded once for the Workspaces that share it.
type Env struct{ list wire.Value }

// Size returns about how many bytes it adds to a Workspace.
func (e Env) Size() int { return e.list.Size() }

// NewEnv encodes variables.
func NewEnv(variables []Variable) Env {
	return Env{list: wire.BuildList(func(list *wire.Writer) {
		for _, v := range variables {
			v.write(list)
		}
	})}
}
