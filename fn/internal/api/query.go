package api

import (
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/problem"
)

// A Query asks Crossplane about the cluster. The answer comes with the next
// call, and only for as long as each response repeats the query.
type Query struct {
	// ID has no name if the query is by label or for a schema.
	ID    ID
	Label Pair
	// Schema asks whether the cluster has the kind.
	Schema bool
}

// ByName asks for one object.
func ByName(id ID) Query { return Query{ID: id} }

// ByLabel asks for the objects of id's kind and namespace that have a label.
func ByLabel(id ID, label, value string) Query {
	id.Name = ""
	return Query{ID: id, Label: Pair{Name: label, Value: value}}
}

// SchemaOf asks for the schema of id's kind.
func SchemaOf(id ID) Query {
	return Query{ID: ID{APIVersion: id.APIVersion, Kind: id.Kind}, Schema: true}
}

func (q Query) match() string {
	if q.Label.Name != "" {
		return q.Label.Name + "=" + q.Label.Value
	}
	return q.ID.Name
}

// Key names the query in a response. Crossplane answers a known key from the
// last reconcile's selector, so the key changes whenever the selector does.
func (q Query) Key() string {
	return names.KeyPrefix + q.ID.APIVersion + "/" + q.ID.Kind + "/" + q.ID.Namespace + "/" + q.match()
}

// Requirements returns queries as a response has them, which is nil for none.
func Requirements(queries []Query) *fnv1.Requirements {
	if len(queries) == 0 {
		return nil
	}
	r := &fnv1.Requirements{Resources: map[string]*fnv1.ResourceSelector{}, Schemas: map[string]*fnv1.SchemaSelector{}}
	for _, q := range queries {
		if q.Schema {
			r.Schemas[q.Key()] = &fnv1.SchemaSelector{ApiVersion: q.ID.APIVersion, Kind: q.ID.Kind}
		} else {
			r.Resources[q.Key()] = selectorOf(q)
		}
	}
	return r
}

func selectorOf(q Query) *fnv1.ResourceSelector {
	s := &fnv1.ResourceSelector{
		ApiVersion: q.ID.APIVersion, Kind: q.ID.Kind, Match: &fnv1.ResourceSelector_MatchName{MatchName: q.ID.Name},
	}
	if q.Label.Name != "" {
		labels := &fnv1.MatchLabels{Labels: map[string]string{q.Label.Name: q.Label.Value}}
		s.Match = &fnv1.ResourceSelector_MatchLabels{MatchLabels: labels}
	}
	if q.ID.Namespace != "" {
		s.Namespace = &q.ID.Namespace
	}
	return s
}

// An Answer is what Crossplane found.
type Answer struct {
	// Pending is set until Crossplane has looked.
	Pending *problem.Problem
	// Items has a schema as its one item.
	Items []Resource
}

// First returns the object, which may not exist, of a query by name.
func (a Answer) First() Resource {
	if len(a.Items) == 0 {
		return Resource{}
	}
	return a.Items[0]
}

// Answer returns what the request has for a query.
func (s *Snapshot) Answer(q Query) Answer {
	answers, what := s.request.Required, q.match()
	if q.Schema {
		answers, what = s.request.Schemas, "schema"
	}
	bodies, fetched := answers[q.Key()]
	if !fetched {
		cause := "waiting for Crossplane to fetch it, which needs Crossplane 2"
		return Answer{Pending: problem.New(problem.NotFetched, q.ID.Kind+" "+what, cause, "")}
	}
	items := make([]Resource, len(bodies))
	for i, body := range bodies {
		items[i] = View(body)
	}
	return Answer{Items: items}
}

// AnswersSchemas reports whether Crossplane takes queries for schemas, as it
// does from 2.2 on.
func (s *Snapshot) AnswersSchemas() bool { return s.request.AnswersSchemas }

// CreateIt is the remedy for an object that was asked for and not found.
const CreateIt = "create it (in a render, put it into cluster.yaml or --required-resources)"
