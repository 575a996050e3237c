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

// A configCode is what a config says of the backend.
type configCode struct{ configuration, file string }

// A configPlace is what follows from that alone. Most Workspaces share theirs.
type configPlace struct {
	// mayReadModule is true if the code may use a module's locals or variables.
	mayReadModule bool
	// place is that of a Workspace that adds nothing to it. It is nil until one asks.
	place *tfcode.Place
}

func (p *planner) configPlaceOf(code configCode) *configPlace {
	p.snap.Meter.Spend(budget.Code, len(code.configuration)+len(code.file), time.Nanosecond)
	known := p.places[code]
	if known == nil {
		known = &configPlace{
			mayReadModule: strings.Contains(code.configuration, "local.") || strings.Contains(code.configuration, "var."),
		}
		p.places[code] = known
	}
	return known
}

// placeOf returns where a Workspace keeps its state under a config, which may not exist.
func (p *planner) placeOf(w *api.Workspace, config api.ConfigSpec) *tfcode.Place {
	b := tfcode.Backend{Configuration: config.Configuration(), File: config.BackendFile()}
	shared := p.configPlaceOf(configCode{configuration: b.Configuration, file: b.File})
	// Most modules and variables have no bearing on it, and are costly to look at.
	mayReadThem := shared.mayReadModule
	if m := w.Module(); m.Source == api.SourceInline && (mayReadThem || mayHaveBackend(m.Text)) {
		b.Module, b.JSON, mayReadThem = p.excerptOf(m), m.JSON, true
	}
	b.InitArgs, b.Env = w.InitArgs(), variablesForBackend(w, mayReadThem)
	if b.Module != "" || len(b.InitArgs)+len(b.Env) > 0 {
		return b.Place(p.snap.Meter)
	}
	if shared.place == nil {
		shared.place = b.Place(p.snap.Meter)
	}
	return shared.place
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
