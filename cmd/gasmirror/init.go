package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/starter"
)

var initCommand = cli.Command{
	Name:     "init",
	Operands: "GAME_DIR",
	Summary:  "write a small game to start from",
	Details: `Writes a small working game into GAME_DIR, with a JSON Schema for editors.
It creates the folder if need be, and never overwrites a file.`,
	Define: func(*flag.FlagSet) cli.Action { return initGame },
}

func initGame(_ context.Context, operands cli.Operands, stdout, _ io.Writer) error {
	dir := operands.At(0)
	paths, err := starter.Write(dir)
	if err != nil {
		return err
	}
	for _, path := range paths {
		fmt.Fprintln(stdout, "Wrote", path)
	}
	if strings.ContainsAny(dir, " &()';") {
		dir = `"` + dir + `"`
	}
	fmt.Fprintf(stdout, `
Edit the .yaml files, then check and serve the game:
  gasmirror check %s
  gasmirror serve %[1]s
In another terminal, let bots play it:
  gasmirror bot --url %s --bots 4 --unit Wizard,Cleric
`, dir, defaultURL)
	return nil
}
