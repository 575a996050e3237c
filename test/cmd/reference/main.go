// Command reference writes docs/input.md from the input's CRD.
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/function-git-access/function-git-access/test/rig"
)

const introduction = `# Input reference

<!-- Generated from input/v1alpha1 by make generate. -->

The input has ~apiVersion: gitaccess.fn.crossplane.io/v1alpha1~ and ~kind: GitAccess~. An unknown field
is an error. String fields can hold [references](references.md), except for those that list
their values.
`

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: reference CRD")
	}
	content, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	crds, err := rig.Parse(string(content))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(strings.ReplaceAll(introduction, "~", "`"))
	schema := crds[0].At("spec.versions[0].schema.openAPIV3Schema")
	for _, name := range []string{"apiVersion", "kind", "metadata"} {
		delete(schema.At("properties").GetFields(), name)
	}
	printTable("", schema, map[string]string{})
}

// printTable prints an object's fields, and then its objects'. An object of a
// shape that was printed before gets a link.
func printTable(path string, schema rig.Object, printed map[string]string) {
	if path != "" {
		fmt.Printf("\n## `%s`\n", path)
		path += "."
	}
	fmt.Print("\n| Field | Type | Meaning |\n|---|---|---|\n")
	var later []func()
	for _, name := range slices.Sorted(maps.Keys(schema.At("properties").GetFields())) {
		field := schema.At("properties." + name)
		element, kind := field, ""
		if field.Text("type") == "array" {
			element, kind = field.At("items"), "list of "
		}
		if shape := rig.ToJSON(element.At("properties").Struct); element.Get("properties") == nil {
			kind += scalarType(element)
		} else {
			if printed[shape] == "" {
				printed[shape] = path + name
				later = append(later, func() { printTable(path+name, element, printed) })
			}
			kind += "[object](#" + strings.ToLower(strings.ReplaceAll(printed[shape], ".", "")) + ")"
		}
		if strings.Contains(rig.ToJSON(schema.Get("required").GetListValue()), rig.Quote(name)) {
			kind += ", required"
		}
		fmt.Printf("| `%s` | %s | %s |\n", name, kind, strings.Join(strings.Fields(field.Text("description")), " "))
	}
	for _, next := range later {
		next()
	}
}

func scalarType(schema rig.Object) string {
	var values []string
	for _, value := range schema.Get("enum").GetListValue().GetValues() {
		values = append(values, "`"+value.GetStringValue()+"`")
	}
	switch {
	case values != nil:
		return strings.Join(values, ", ")
	case schema.Get("minimum") != nil && schema.Get("maximum") != nil:
		return fmt.Sprint(schema.Get("minimum").GetNumberValue(), " to ", schema.Get("maximum").GetNumberValue())
	case schema.Text("type") == "":
		return "string or boolean"
	case schema.Text("type") == "object":
		return "map of strings"
	}
	return schema.Text("type")
}
