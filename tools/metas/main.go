// Command metas gives each file and folder of the Unity package in a folder its
// .meta file, and removes those whose asset is gone. Unity ignores whatever has
// none in a package from git, and cannot write there.
package main

import (
	"fmt"
	"os"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: metas PACKAGE_DIR")
		os.Exit(2)
	}
	if err := update(os.Args[1], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
