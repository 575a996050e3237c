// Command render is `make render`: it renders one example's directory.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/function-git-access/function-git-access/test/rig"
)

func main() {
	log.SetFlags(0)
	strict := flag.Bool("strict", false, "fail unless the condition GitAccessReady is True")
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("usage: render [-strict] DIRECTORY [CROSSPLANE FLAG...]")
	}
	out, err := rig.Renderer{}.Render(flag.Arg(0), flag.Args()[1:]...)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(out)

	rendered, err := rig.Parse(out)
	if err != nil {
		log.Fatal(err)
	}
	// What is held back is simply not in the output, which is easy to miss. So is a note on a misspelt scope.
	condition := rendered[0].Condition("GitAccessReady")
	_, notes, hasNotes := strings.Cut(condition.Text("message"), "\n")
	switch {
	case condition.Text("status") == "False":
		log.Printf("GitAccessReady is False (%s), so the output lacks what was held back:\n%s",
			condition.Text("reason"), condition.Text("message"))
		if *strict {
			os.Exit(1)
		}
	case hasNotes:
		log.Printf("GitAccessReady is True, with notes:\n%s", notes)
	}
}
