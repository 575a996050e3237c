package rig

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
)

// parseFile returns no objects for a file that does not exist.
func parseFile(dir, name string) ([]Object, error) {
	content, err := os.ReadFile(filepath.Join(dir, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	objects, err := Parse(string(content))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", filepath.Join(dir, name), err)
	}
	return objects, nil
}

// fixtureFlags returns the flags for a directory's optional files. Those with Secrets are
// copied into a scratch directory, as the API server would store them.
func fixtureFlags(dir, scratch string) ([]string, error) {
	var flags []string
	if _, err := os.Stat(filepath.Join(dir, "xrd.yaml")); err == nil {
		flags = append(flags, "--xrd", "xrd.yaml")
	}
	// A Secret among the required resources also serves as a step credential.
	for name, flag := range map[string]string{
		"cluster.yaml":  "--required-resources",
		"observed.yaml": "--observed-resources",
	} {
		objects, err := parseFile(dir, name)
		if err != nil {
			return nil, err
		}
		var stored strings.Builder
		for _, o := range objects {
			if err := o.encodeStringData(); err != nil {
				return nil, fmt.Errorf("cannot read %s: %w", filepath.Join(dir, name), err)
			}
			stored.WriteString("---\n" + ToJSON(o.Struct) + "\n")
		}
		if len(objects) > 0 {
			flags = append(flags, flag, filepath.Join(scratch, name))
			if err := os.WriteFile(filepath.Join(scratch, name), []byte(stored.String()), 0o600); err != nil {
				return nil, err
			}
		}
	}
	return flags, nil
}

// encodeStringData moves a Secret's stringData into its data, which crossplane render does not.
func (o Object) encodeStringData() error {
	if o.Text("kind") != "Secret" || o.Get("stringData") == nil {
		return nil
	}
	if o.At("data").GetFields() == nil {
		o.Fields["data"] = structpb.NewStructValue(&structpb.Struct{Fields: map[string]*structpb.Value{}})
	}
	for key, value := range o.At("stringData").GetFields() {
		if _, isText := value.GetKind().(*structpb.Value_StringValue); !isText {
			return fmt.Errorf("in Secret %s, stringData.%s is no string; put it in quotes", o.Name(), key)
		}
		o.At("data").Fields[key] = structpb.NewStringValue(base64.StdEncoding.EncodeToString([]byte(value.GetStringValue())))
	}
	delete(o.Fields, "stringData")
	return nil
}
