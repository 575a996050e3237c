package model

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/test/rig"
)

var (
	errStale     = errors.New("a rotation has not arrived")
	errLostValue = errors.New("a value was lost")
	errInService = errors.New("a withdrawn value is in service")
	errReady     = errors.New("something is held back, and the XR could be Ready")
	errOrder     = errors.New("the order of creation or deletion is not kept")
)

func (j *judge) checkLifeCycle(r reconciliation) error {
	if r.Fatal() != "" {
		return j.fatalKeepsNothingWithdrawn(r)
	}
	return errors.Join(
		j.tokensFollowTheirSources(), j.missingTokensStay(r), j.onlyDependantsAreHeld(r),
		j.applicationsFollowTheirSecrets(r), j.deletionIsOrdered(r), j.allIsLabelled(),
	)
}

func (j *judge) allIsLabelled() error {
	for key, o := range j.cluster.composed() {
		if got := o.Text("metadata.labels.team"); isOurs(key) && got != j.team {
			return fmt.Errorf("%s has the label %q, want %q", key, got, j.team)
		}
	}
	return nil
}

// tokensOf returns the tokens of an owner that an object holds.
func tokensOf(o owner, object rig.Object) []string {
	var tokens []string
	for _, value := range object.Data() {
		tokens = append(tokens, regexp.MustCompile(o.tokenPrefix()+`\d+`).FindAllString(value, -1)...)
	}
	return tokens
}

// tokensFollowTheirSources holds whatever waits, is held or was dropped.
func (j *judge) tokensFollowTheirSources() error {
	for key, secret := range j.cluster.ofKind("Secret") {
		for _, o := range owners {
			for _, token := range tokensOf(o, secret) {
				if j.isWithdrawn(o) {
					return fmt.Errorf("%w: %s has %s", errInService, key, token)
				}
				if j.isAvailable(o) && token != j.token(o) && !j.keepsLastStored(o, secret, token) {
					return fmt.Errorf("%w: %s has %s", errStale, key, token)
				}
			}
		}
	}
	return nil
}

// keepsLastStored is the one exception. A Workspace that is held or dropped may read a token from a
// variable, which a generator cannot fill. That keeps the last stored token, as none would be worse.
func (j *judge) keepsLastStored(o owner, secret rig.Object, token string) bool {
	for key, value := range secret.Data() {
		if strings.Contains(value, token) && !strings.HasPrefix(key, "GIT_ACCESS_PASSWORD_") {
			return false
		}
	}
	return j.credentials[o].generated
}

// A Fatal result changes nothing, so there must be none while a value has yet to leave what is in use.
func (j *judge) fatalKeepsNothingWithdrawn(r reconciliation) error {
	for _, o := range owners {
		for key, workspace := range j.cluster.workspaces() {
			if j.isWithdrawn(o) && j.canRead(workspace, o.tokenPrefix()) {
				return fmt.Errorf("%w: %s reads %s's, behind %s", errInService, key, o.name, r.Fatal())
			}
		}
		if secret := j.secretFor(o); j.isWithdrawn(o) && secret.Struct != nil {
			return fmt.Errorf("%w: Argo CD has %s's, behind %s", errInService, o.name, r.Fatal())
		}
	}
	return nil
}

// secretFor returns Argo CD's Secret for an owner's repository.
func (j *judge) secretFor(o owner) rig.Object { return secretAmong(j.cluster.composed(), o) }

func secretAmong(objects map[string]rig.Object, o owner) rig.Object {
	for _, object := range objects {
		if strings.HasPrefix(object.Data()["url"], o.scope()) {
			return object
		}
	}
	return rig.Object{}
}

// missingTokensStay checks that a missing or damaged source takes nothing from those who use it.
func (j *judge) missingTokensStay(r reconciliation) error {
	for _, o := range owners {
		if j.isWithdrawn(o) || j.isAvailable(o) {
			continue
		}
		for key, workspace := range j.cluster.workspaces() {
			callsIt := strings.Contains(workspace.Text("spec.forProvider.module"), o.scope())
			wasLeft := !j.terraform || key == j.unselected
			if callsIt && !wasLeft && j.couldRead[key][o] && !j.canRead(workspace, o.tokenPrefix()) {
				return fmt.Errorf("%w: %s had %s's token", errLostValue, key, o.name)
			}
		}
		for key := range j.cluster.ofKind("Application") {
			if j.argocd && j.applications[key] == o && secretAmong(r.before, o).Struct != nil && j.secretFor(o).Struct == nil {
				return fmt.Errorf("%w: %s had a Secret", errLostValue, key)
			}
		}
	}
	j.couldRead = map[string]map[owner]bool{}
	for key, workspace := range j.cluster.workspaces() {
		j.couldRead[key] = map[owner]bool{}
		for _, o := range owners {
			j.couldRead[key][o] = j.canRead(workspace, o.tokenPrefix())
		}
	}
	return nil
}

func (j *judge) onlyDependantsAreHeld(r reconciliation) error {
	for key, o := range j.applications {
		isWithheld := r.Resource(key).Struct == nil
		if isWithheld && !r.HoldsBack() {
			return fmt.Errorf("%w: %s", errReady, key)
		}
		if isWithheld && j.isAvailable(o) && secretAmong(r.before, o).Struct != nil {
			return fmt.Errorf("%s has its Secret, and is withheld: %s", key, r.Message())
		}
	}
	for key := range j.workspaces {
		if r.Resource(key).Struct == nil && !r.HoldsBack() {
			return fmt.Errorf("%w: %s", errReady, key)
		}
	}
	return nil
}

func (j *judge) applicationsFollowTheirSecrets(r reconciliation) error {
	for key, o := range j.applications {
		isNew := r.before[key].Struct == nil && r.Resource(key).Struct != nil
		if isNew && j.argocd && o != public && j.credentials[o].listed && !j.credentials[o].switchedOff &&
			r.before[j.keyOf(j.secretFor(o))].Struct == nil {
			return fmt.Errorf("%w: %s came before its Secret", errOrder, key)
		}
	}
	return nil
}

func (j *judge) keyOf(object rig.Object) string {
	for key, o := range j.cluster.composed() {
		if o.Struct == object.Struct {
			return key
		}
	}
	return ""
}

func (j *judge) isGuarded(of, by rig.Object) bool {
	return slices.ContainsFunc(j.cluster.all(), func(usage rig.Object) bool {
		return usage.Text("spec.of.resourceRef.name") == of.Name() && usage.Text("spec.by.resourceRef.name") == by.Name()
	})
}

// deletionIsOrdered checks each chain of Usages once nothing is held. It also checks, at
// any time, that nothing is deleted while a Usage guards it, which would fail the reconcile.
func (j *judge) deletionIsOrdered(r reconciliation) error {
	now := j.cluster.composed()
	for _, usage := range r.before {
		for key, o := range r.before {
			if now[key].Struct == nil && usage.Text("spec.of.resourceRef.name") == o.Name() {
				return fmt.Errorf("%w: %s was deleted with its Usage", errOrder, key)
			}
		}
	}
	if !r.Available() {
		return nil
	}
	for key, o := range j.applications {
		if secret := j.secretFor(o); j.argocd && secret.Struct != nil && !j.isGuarded(secret, now[key]) {
			return fmt.Errorf("%w: %s does not guard its Secret", errOrder, key)
		}
	}
	for key := range j.workspaces {
		config := j.cluster.configOf(now[key])
		if j.noUsages || config.Name() == "default" {
			continue
		}
		for _, ref := range j.secretRefsOf(now[key]) {
			// An ExternalSecret has the name of the Secret that it makes.
			if !j.isGuarded(config, now[key]) || !j.isGuarded(j.cluster.find("Secret", ref.Text("name")), config) {
				return fmt.Errorf("%w: %s does not guard its config and Secret", errOrder, key)
			}
		}
	}
	return nil
}
