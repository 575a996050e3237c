package credential

import (
	"path"
	"strconv"
	"time"

	"github.com/function-git-access/function-git-access/fn/internal/compose"
	"github.com/function-git-access/function-git-access/fn/internal/names"
	"github.com/function-git-access/function-git-access/fn/internal/wire"
	"github.com/function-git-access/function-git-access/input/v1alpha1"
)

const externalRole = "external"

// PlainKey is the key under which a store's bare value arrives.
const PlainKey = "token"

// External is a credential's place in an External Secrets store.
type External struct {
	storeKind, storeName, key, refresh string
	// Plain is true if the store's value is no JSON object.
	Plain bool
}

// Object returns an ExternalSecret that makes a Secret of the same name. The
// template may be absent.
func (x *External) Object(namespace, name string, meta compose.Meta, template wire.Value) wire.Value {
	remote := wire.Map(wire.S("key", x.key))
	read := wire.F("dataFrom", wire.List(wire.Map(wire.F("extract", remote))))
	if x.Plain {
		read = wire.F("data", wire.List(wire.Map(wire.S("secretKey", PlainKey), wire.F("remoteRef", remote))))
	}
	id := compose.ID{APIVersion: "external-secrets.io/v1", Kind: "ExternalSecret", Namespace: namespace, Name: name}
	return compose.Object(id, meta, wire.M("spec",
		wire.S("refreshInterval", x.refresh),
		wire.M("secretStoreRef", wire.S("kind", x.storeKind), wire.S("name", x.storeName)),
		wire.M("target", wire.S("name", name), wire.F("template", template)),
		read,
	))
}

func externalSecret(run *compose.Run, e *compose.Entry, in v1alpha1.ExternalSecretSource) *source {
	const at = "from.externalSecret."
	storeKey := e.Text(at+"key", in.Key)
	checkStoreKey(e, at+"key", storeKey)
	x := &External{
		storeKind: in.StoreRef.Kind, storeName: e.CheckName(at+"storeRef.name", e.Trusted(at+"storeRef.name", in.StoreRef.Name)),
		key: storeKey.Value, refresh: e.Trusted(at+"refreshInterval", in.RefreshInterval), Plain: in.Plain,
	}
	if _, err := time.ParseDuration(x.refresh); err != nil {
		e.Refuse(at+"refreshInterval", "is not a duration; write it like 5m or 1h")
	}
	key := names.Key(externalRole, path.Base(x.key), x.storeKind, x.storeName, x.key, strconv.FormatBool(x.Plain))
	id := compose.SecretID(run.HelperNamespace(), run.XR.Object(path.Base(x.key), key))
	if observed := run.Observed(key).Text("metadata", "namespace"); observed != "" {
		id.Namespace = observed
	}
	return &source{
		label: "store key " + strconv.Quote(x.key), external: x,
		own: run.XR.Namespace != "" && x.storeKind == v1alpha1.KindSecretStore,
		read: func() (content, error) {
			run.Put(key, x.Object(id.Namespace, id.Name, compose.Meta{}, wire.Value{}))
			return requireSecret(run, id, id.String()+" has not been made yet; see the status of the ExternalSecret of that name")
		},
	}
}
