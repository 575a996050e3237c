package tfcode

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/function-git-access/function-git-access/fn/internal/budget"
	"github.com/function-git-access/function-git-access/fn/internal/memo"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/sorted"
)

// Kubernetes is the type of the backend that keeps state in Secrets.
const Kubernetes = "kubernetes"

func backendBlocks(body hcl.Body) hcl.Blocks {
	var found hcl.Blocks
	for _, terraform := range blocks(body, hcl.BlockHeaderSchema{Type: "terraform"}) {
		found = append(found, blocks(terraform.Body,
			hcl.BlockHeaderSchema{Type: "backend", LabelNames: []string{"type"}}, hcl.BlockHeaderSchema{Type: cloudBlock})...)
	}
	return found
}

// A Backend is all that can say where a Workspace's state is.
type Backend struct {
	// Configuration and File, a -backend-config file, are the config's.
	Configuration, File string
	// Module is Inline code, in JSON or not.
	Module string
	JSON   bool
	// InitArgs follow the File on the command line.
	InitArgs []string
	Env      []Variable
}

// A Variable is one of the environment. If its value is kept elsewhere, Value says where.
type Variable struct {
	Name, Value string
	Elsewhere   bool
}

// A Place is where a backend keeps its states. It is shared, and must not be changed.
type Place struct {
	// Type is empty if there is no block.
	Type     string
	InModule bool
	// ID is a hash, equal for places that hold the same states. It is a stored format, and
	// empty if the place is not known.
	ID string

	// moves has the settings whose change may be a move, and all a hash of every setting.
	moves map[string]value
	all   memo.Key
	// namespaceID and suffix are set for a Kubernetes backend. The first leaves the second out.
	namespaceID, suffix string
}

// StateID returns a hash that is equal for equal states, or "" if the place is not known. It is a stored format.
func (p *Place) StateID(name string) string {
	switch {
	case p.ID == "":
		return ""
	case p.Type == Kubernetes:
		// The backend joins the two into a Secret's name, so web with prod-x is web-prod with x.
		return names.Tag(p.namespaceID, name+"-"+p.suffix)
	}
	return names.Tag(p.ID, name)
}

// invalidCode stands in for the settings of code that does not parse.
const invalidCode = "syntax"

// MovedFrom returns the first setting by which the places may differ, or "".
func (p *Place) MovedFrom(before *Place) string {
	_, isInvalid := p.moves[invalidCode]
	_, wasInvalid := before.moves[invalidCode]
	switch {
	case p == before || wasInvalid:
		// Code that does not parse has never stored a state.
		return ""
	case isInvalid:
		return invalidCode
	case p.Type != before.Type:
		return "type"
	}
	settings := slices.AppendSeq(slices.Collect(maps.Keys(p.moves)), maps.Keys(before.moves))
	slices.Sort(settings)
	for _, name := range settings {
		if p.moves[name] != before.moves[name] {
			return name
		}
	}
	return ""
}

// NeedsReconfigure reports whether init, in a directory that knows the place before, fails
// without -reconfigure. It does over any setting. A cloud block takes no such flag.
func (p *Place) NeedsReconfigure(before *Place) bool {
	return p.TakesReconfigure() && p.all != before.all
}

// TakesReconfigure is false for a block that cannot be seen, whose changes the flag would hide.
func (p *Place) TakesReconfigure() bool { return p.Type != "" && p.Type != cloudBlock }

var places = memo.New[*Place](2 << 20)

// Place works out where the states are. Layout, comments, order and other blocks do not matter.
func (b Backend) Place(m *budget.Meter) *Place {
	var settings string
	if len(b.InitArgs)+len(b.Env) > 0 {
		settings = fmt.Sprintf("%q%v", b.InitArgs, b.Env)
	}
	m.Spend(budget.Code, len(b.Configuration)+len(b.File)+len(b.Module)+10*len(settings), hashCost)
	id := memo.KeyOf(b.Configuration, b.File, b.Module, strconv.FormatBool(b.JSON), settings)
	p, ok := places.Get(id)
	if !ok {
		p = b.place(m, id)
		size := 0
		for name, v := range p.moves {
			size += len(name) + len(v.text)
		}
		places.Put(id, p, size)
	}
	return p
}

func (b Backend) place(m *budget.Meter, id memo.Key) *Place {
	r := &reader{
		meter: m, settings: map[string]value{}, definitions: map[string]expression{},
		resolved: map[string]value{},
	}
	configuration, configurationErr := parse(m, b.Configuration, false)
	module, moduleErr := parse(m, b.Module, b.JSON && b.Module != "")
	file, fileErr := parse(m, b.File, false)
	if configurationErr != nil || moduleErr != nil || fileErr != nil {
		return &Place{moves: map[string]value{invalidCode: {text: fmt.Sprint(id)}}}
	}
	r.addDefinitions(configuration, b.Configuration)
	r.addDefinitions(module, b.Module)
	p := &Place{InModule: len(backendBlocks(module)) > 0}
	body, code := configuration, b.Configuration
	if p.InModule {
		body, code = module, b.Module
	}
	for _, block := range backendBlocks(body) {
		p.Type = strings.Clone(append(block.Labels, cloudBlock)[0])
		r.addBody("", block.Body, code)
	}
	r.addBody("", file, b.File)
	maps.Copy(r.settings, b.flags("backend-config", ""))

	k := kindOf(p.Type)
	given := b.variables()
	everything := maps.Clone(r.settings)
	r.addReferences(everything, given)
	p.all = memo.KeyOf(fmt.Sprint(everything))
	p.moves = k.moves(p.Type, r.settings, b.Env)
	p.ID = k.idOf(p.Type, p.moves)
	if p.Type == Kubernetes {
		others := maps.Clone(p.moves)
		others["secret_suffix"] = value{isConstant: true}
		p.namespaceID, p.suffix = k.idOf(p.Type, others), p.moves["secret_suffix"].text
	}
	r.addReferences(p.moves, given)
	if p.InModule && len(backendBlocks(configuration)) > 0 {
		// Init refuses two blocks, and the state may be under either.
		b.Module = ""
		for name, v := range b.Place(m).moves {
			p.moves["config's "+name] = v
		}
	}
	if r.isTooLarge {
		// It is the same only as itself.
		return &Place{Type: p.Type, InModule: p.InModule, moves: map[string]value{"size": {text: fmt.Sprint(id)}}}
	}
	return p
}

// unseenFile stands in for the settings in a file that initArgs name.
const unseenFile = "-backend-config file"

// argumentVariables hold arguments that the CLI puts before those of its command line.
var argumentVariables = []string{"TF_CLI_ARGS", "TF_CLI_ARGS_init"}

func (b Backend) args() []string {
	var args []string
	for _, v := range b.Env {
		switch {
		case !slices.Contains(argumentVariables, v.Name):
		case v.Elsewhere:
			args = append(args, "-backend-config="+v.Value)
		default:
			args = append(args, strings.Fields(strings.NewReplacer(`"`, "", "'", "").Replace(v.Value))...)
		}
	}
	return append(args, b.InitArgs...)
}

// flags returns what the -NAME=KEY=VALUE flags of init set, each under a prefix.
func (b Backend) flags(name, prefix string) map[string]value {
	set := map[string]value{}
	args := b.args()
	var files []string
	for i, arg := range args {
		flag, setting, isJoined := strings.Cut(arg, "=")
		if flag != "-"+name && flag != "--"+name {
			continue
		}
		if !isJoined && i+1 < len(args) {
			setting = args[i+1]
		}
		if key, text, isPair := strings.Cut(setting, "="); isPair {
			set[strings.Clone(prefix+strings.TrimSpace(key))] = value{text: strings.Clone(text), isConstant: true}
		} else {
			files = append(files, setting)
		}
	}
	if len(files) > 0 {
		set[unseenFile] = value{text: " " + strings.Join(files, " ")}
	}
	return set
}

// VariablePrefix starts the environment variables that set a module's variables.
const VariablePrefix = "TF_VAR_"

func (b Backend) variables() map[string]value {
	given := map[string]value{}
	for _, v := range b.Env {
		if name, ok := strings.CutPrefix(v.Name, VariablePrefix); ok {
			given["var."+name] = v.value()
		}
	}
	maps.Copy(given, b.flags("var", "var."))
	return given
}

func (v Variable) value() value { return value{text: strings.Clone(v.Value), isConstant: !v.Elsewhere} }

// moves returns the settings that are not harmless, each in one spelling. A default is left out.
func (k kind) moves(backendType string, settings map[string]value, env []Variable) map[string]value {
	moves := maps.Clone(settings)
	if old, ok := moves["endpoint"]; ok && backendType == "s3" {
		moves["endpoints.s3"] = old
		delete(moves, "endpoint")
	}
	// Of two variables with one name, the last holds.
	for _, v := range slices.Backward(env) {
		if setting, ok := k.env[v.Name]; ok && moves[setting].text == "" {
			moves[setting] = v.value()
		}
	}
	for name, v := range moves {
		if v.isConstant {
			v.text = usualSpelling(backendType, name, v.text)
		}
		moves[name] = v
		if k.isHarmless(name) || v.isConstant && v.text == k.place[name] {
			delete(moves, name)
		}
	}
	return moves
}

func (k kind) idOf(backendType string, moves map[string]value) string {
	_, hasUnseenFile := moves[unseenFile]
	// A relative path is to a file that each config mounts for itself.
	kubeconfig := moves["config_path"].text
	if len(k.place) == 0 || hasUnseenFile || kubeconfig != "" && !path.IsAbs(kubeconfig) {
		return ""
	}
	var id []string
	for _, name := range sorted.Keys(k.place) {
		v, isSet := moves[name]
		if isSet && !v.isConstant || !isSet && k.place[name] == required {
			return ""
		}
		if isSet {
			id = append(id, name, v.text)
		}
	}
	return names.Tag(backendType, id...)
}

// KubernetesBackend returns a backend that keeps state in Secrets of the
// provider's own cluster.
func KubernetesBackend(namespace, suffix string) string {
	return `terraform {
  backend "kubernetes" {
    secret_suffix     = ` + Quote(suffix) + `
    namespace         = ` + Quote(namespace) + `
    in_cluster_config = true
  }
}
`
}
