// Command render is `make render`: it renders one example's directory.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/function-git-access/function-git-access/test/rig"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: render DIRECTORY [CROSSPLANE FLAG...]")
	}
	out, err := rig.Renderer{}.Render(os.Args[1], os.Args[2:]...)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(out)
}
