// Command summarize reads `go test -json`, and prints the failures, the skips
// with their reasons, and the totals. Plain `go test` hides skips.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
)

type event struct {
	Action, Package, Test, Output string
}

func main() {
	output, counts := map[[2]string]string{}, map[string]int{}
	for decoder := json.NewDecoder(os.Stdin); ; {
		var e event
		if err := decoder.Decode(&e); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		id := [2]string{e.Package, e.Test}
		output[id] += e.Output
		switch {
		case e.Action == "build-output":
			fmt.Print(e.Output)
		case e.Action == "fail", e.Action == "skip" && e.Test != "", e.Action == "pass" && e.Test == "":
			fmt.Print(output[id])
		}
		if e.Test != "" || e.Action == "fail" {
			counts[e.Action]++
		}
	}
	fmt.Printf("%d passed, %d failed, %d skipped\n", counts["pass"], counts["fail"], counts["skip"])
	if counts["fail"] > 0 || counts["pass"] == 0 {
		os.Exit(1)
	}
}
