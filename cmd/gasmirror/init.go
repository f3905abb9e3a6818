package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/gasmirror/gasmirror/internal/starter"
)

var initCommand = command{
	name:    "init",
	operand: "GAME_DIR",
	summary: "write a small game to start from",
	details: `Writes a small working game into GAME_DIR, with a JSON Schema for editors.
It creates the folder if need be, and never overwrites a file.`,
	define: func(*flag.FlagSet) action { return initGame },
}

func initGame(_ context.Context, dir string, stdout, _ io.Writer) error {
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
