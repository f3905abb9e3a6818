package host

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/generate"
	"github.com/gasmirror/gasmirror/mirrorproto/classes"
)

// generatedFile is also the name that the Unity exporter looks for.
const generatedFile = "mirror_gen.go"

func (p *Program) generateCommand() *cobra.Command {
	var out, pkg string
	var onlyCheck bool
	command := &cobra.Command{
		Use:   "generate GAME_DIR",
		Short: "Write Go for the Unity project's classes",
		Long: `Writes typed Go for the NetworkBehaviours and NetworkMessages that the Unity
exporter has described in GAME_DIR. It only replaces a file that it wrote.`,
		Args: cli.Operands,
		RunE: func(command *cobra.Command, operands []string) error {
			dir, stdout := operands[0], command.OutOrStdout()
			game, faults := cli.LoadGame(dir, nil)
			if game == nil {
				cli.PrintFaults(command.ErrOrStderr(), faults)
				return cli.ErrReported
			}
			path := cmp.Or(out, dir)
			if filepath.Ext(path) != ".go" || out == "" {
				path = filepath.Join(path, generatedFile)
			}
			return generateFile(&game.Classes, path, pkg, onlyCheck, stdout)
		},
	}
	command.Flags().StringVar(&out, "out", "", "the .go file or folder `PATH` (default GAME_DIR/"+generatedFile+")")
	command.Flags().StringVar(&pkg, "package", "", "the package's `NAME` (default that of its folder's files)")
	command.Flags().BoolVar(&onlyCheck, "check", false, "write nothing, and fail if the file is out of date")
	return command
}

func generateFile(description *classes.Description, path, name string, onlyCheck bool, stdout io.Writer) error {
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	old = bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")) // as git may check it out
	if len(old) > 0 && !bytes.HasPrefix(old, []byte(generate.Header)) {
		return fmt.Errorf("%s was not generated, so it stays as it is: name another file with --out", path)
	}
	pkg := generate.ReadPackage(path)
	pkg.Name = cmp.Or(name, pkg.Name, packageOf(old), defaultPackage(path))
	result, err := generate.File(description, pkg)
	if err != nil {
		return err
	}
	for _, note := range result.Notes {
		fmt.Fprintln(stdout, note)
	}
	switch {
	case bytes.Equal(old, result.Source):
		_, err = fmt.Fprintln(stdout, path, "is up to date")
		return err
	case onlyCheck:
		return fmt.Errorf("%s is missing or out of date: run generate without --check", path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(path, result.Source, 0o666); err != nil {
		return err
	}
	_, err = fmt.Fprintln(stdout, "Wrote", path)
	return err
}

// packageOf returns the package of a Go file, or "".
func packageOf(source []byte) string {
	file, err := parser.ParseFile(token.NewFileSet(), "", string(source), parser.PackageClauseOnly)
	if err != nil {
		return ""
	}
	return file.Name.Name
}

// defaultPackage is for a folder with no Go in it. One that holds a game is taken for that of its program.
func defaultPackage(path string) string {
	dir, _ := filepath.Abs(filepath.Dir(path)) // if that fails, the name is no identifier
	if name := filepath.Base(dir); gamePatterns(dir) == nil && token.IsIdentifier(name) {
		return name
	}
	return "main"
}
