package terraform

import (
	"slices"
	"strings"
	"time"

	"github.com/function-git-access/function-git-access/fn/internal/api"
	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/gitconfig"
	"github.com/function-git-access/function-git-access/fn/internal/tfcode"
)

// A configCode is what a config's spec says of the backend.
type configCode struct {
	backend tfcode.Backend
	// mayReadModule is true if the code may use a module's locals or variables.
	mayReadModule bool
	// place is that of a Workspace that adds nothing to it. It is nil until one asks.
	place *tfcode.Place
}

// codeOf reads a spec once, as most Workspaces share theirs.
func (p *planner) codeOf(config api.ConfigSpec) *configCode {
	p.snap.Meter.Spend(budget.Code, config.Size(), time.Nanosecond)
	code := p.codes[config]
	if code == nil {
		text := config.Configuration()
		code = &configCode{
			backend:       tfcode.Backend{Configuration: text, File: config.BackendFile()},
			mayReadModule: strings.Contains(text, "local.") || strings.Contains(text, "var."),
		}
		p.codes[config] = code
	}
	return code
}

// placeOf returns where a Workspace keeps its state under a config, which may not exist.
func (p *planner) placeOf(w *api.Workspace, config api.ConfigSpec) *tfcode.Place {
	code := p.codeOf(config)
	// Most modules and variables have no bearing on it, and are costly to look at.
	b, mayReadThem := code.backend, code.mayReadModule
	if m := w.Module(); m.Source == api.SourceInline && (mayReadThem || mayHaveBackend(m.Text)) {
		b.Module, b.JSON, mayReadThem = p.excerptOf(m), m.JSON, true
	}
	b.InitArgs, b.Env = w.InitArgs(), variablesForBackend(w, mayReadThem)
	if b.Module != "" || len(b.InitArgs)+len(b.Env) > 0 {
		return b.Place(p.snap.Meter)
	}
	if code.place == nil {
		code.place = b.Place(p.snap.Meter)
	}
	return code.place
}

func variablesForBackend(w *api.Workspace, withModulesOwn bool) []tfcode.Variable {
	bearsOnPlace := func(name string) bool {
		if strings.HasPrefix(name, gitconfig.VariablePrefix) {
			// A live Workspace has many of these, and no backend reads one.
			return false
		}
		return tfcode.IsPlaceVariable(name) || withModulesOwn && strings.HasPrefix(name, tfcode.VariablePrefix)
	}
	var variables []tfcode.Variable
	for _, v := range w.VariablesThat(bearsOnPlace) {
		value, isElsewhere := v.ValueOrOrigin()
		variables = append(variables, tfcode.Variable{Name: v.Name, Value: value, Elsewhere: isElsewhere})
	}
	return variables
}

// mayHaveMoved reports whether a live Workspace is to change in anything that bears on its place.
func (w *workspace) mayHaveMoved(m module) bool {
	isInline := w.Module().Source == api.SourceInline || w.live.Module().Source == api.SourceInline
	return isInline && m.text != w.live.Module().Text || !slices.Equal(w.InitArgs(), w.live.InitArgs()) ||
		!slices.Equal(variablesForBackend(w.Workspace, true), variablesForBackend(w.live, true))
}

func mayHaveBackend(code string) bool {
	return strings.Contains(code, "backend") || strings.Contains(code, "cloud")
}

// excerptOf returns as little of an Inline module as says where its state is.
func (p *planner) excerptOf(m api.Module) string {
	scanned, err := tfcode.Scan(p.snap.Meter, m.Text, m.JSON)
	if err != nil || m.JSON {
		return m.Text
	}
	return scanned.Excerpt
}
