package host

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/cli"
)

//go:embed starter/*.yaml
var starter embed.FS

func (p *Program) initCommand() *cobra.Command {
	var withGo bool
	command := &cobra.Command{
		Use:   "init GAME_DIR",
		Short: "Write a small game to start from",
		Long: `Writes a small working game into GAME_DIR, with a JSON Schema for editors.
It creates the folder if need be, and never overwrites a file.`,
		Args: cli.Operands,
		RunE: func(command *cobra.Command, operands []string) error {
			dir, stdout := operands[0], command.OutOrStdout()
			if withGo {
				return initProgram(dir, stdout)
			}
			if err := writeNew(dir, starterGame(), stdout); err != nil {
				return err
			}
			_, err := fmt.Fprintf(stdout, `
Edit the .yaml files, then check and serve the game:
  %[1]s check %[2]s
  %[1]s serve %[2]s
In another terminal, let bots play it:
  %[1]s bot --url %[3]s --bots 4 --unit Wizard,Cleric
`, p.Name, cli.Quote(dir), defaultURL)
			return err
		},
	}
	command.Flags().BoolVar(&withGo, "go", false, "add a Go program with a hook; a game already in GAME_DIR is kept")
	return command
}

// starterGame returns its files by name.
func starterGame() map[string][]byte {
	files := map[string][]byte{"game.schema.json": ruleset.Schema()}
	paths, _ := fs.Glob(starter, "starter/*") // embedded files cannot fail
	for _, path := range paths {
		files[filepath.Base(path)], _ = starter.ReadFile(path)
	}
	return files
}

// writeNew creates files in dir, and dir itself if need be. If any of them exists, or on an error, it leaves no new file.
func writeNew(dir string, files map[string][]byte, stdout io.Writer) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	var written []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(dir, name)
		err := create(path, files[name], 0o666)
		if errors.Is(err, fs.ErrExist) {
			err = fmt.Errorf("nothing was written, because it would overwrite %s", path)
		}
		if err != nil {
			for _, path := range written {
				err = errors.Join(err, os.Remove(path))
			}
			return err
		}
		written = append(written, path)
	}
	_, err := fmt.Fprintln(stdout, "Wrote", strings.Join(written, "\nWrote "))
	return err
}

// create writes a file whole or not at all, and never overwrites one.
func create(path string, data []byte, mode os.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
