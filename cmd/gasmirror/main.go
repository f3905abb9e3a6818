// Command gasmirror serves, checks and load-tests games. docs/cli.md describes it.
package main

import (
	"github.com/spf13/cobra"

	"github.com/gasmirror/gasmirror/cmd/gasmirror/internal/demo"
	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/server/host"
)

func main() { host.Main(program()) }

func program() host.Program {
	return host.Program{Name: "gasmirror", Game: arena.Files, Generic: true, Commands: []*cobra.Command{demo.Command()}}
}
