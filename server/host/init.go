package host

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/gametest"
	"github.com/gasmirror/gasmirror/internal/generate"
	"github.com/gasmirror/gasmirror/mirrorproto/classes"
)

const modulePath = "github.com/gasmirror/gasmirror"

var (
	//go:embed starter/*.yaml starter/tests
	starter embed.FS
	//go:embed starter/main.go.txt
	starterProgram string
	//go:embed starter/main_test.go.txt
	starterGoTest []byte
	// anyGamesTest is the first test of a game that init did not write.
	//go:embed starter/join.txt
	anyGamesTest []byte

	requirements = regexp.MustCompile(`(?ms)^go \S+|^require \(.*?^\)`)
	nameWord     = regexp.MustCompile(`[a-z0-9]+`)
)

func (p *Program) initCommand() *cobra.Command {
	var withGo bool
	command := &cobra.Command{
		Use:   "init GAME_DIR",
		Short: "Write a small game to start from",
		Long: `Writes a small working game into GAME_DIR, with a first test and a JSON Schema for editors.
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
Edit the .yaml files, then check, test and serve the game:
  %[1]s check %[2]s
  %[1]s test %[2]s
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
	game, _ := fs.Glob(starter, "starter/*.yaml") // embedded files cannot fail
	tests, _ := fs.Glob(starter, "starter/tests/*")
	for _, path := range append(game, tests...) {
		files[strings.TrimPrefix(path, "starter/")], _ = starter.ReadFile(path)
	}
	return files
}

// writeNew creates files in dir, and dir itself if need be. If any of them exists, or on an error, it leaves no new file.
func writeNew(dir string, files map[string][]byte, stdout io.Writer) error {
	var written []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o777)
		if err == nil {
			err = create(path, files[name], 0o666)
		}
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

// initProgram writes a Go module round the game in dir, and the starter game if there is none.
//
// No registry serves our module, so go.mod always replaces it with a clone. With that clone's
// requirements and sums, the program builds at once from the modules that built this one.
func initProgram(dir string, stdout io.Writer) error {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	name := cmp.Or(strings.Join(nameWord.FindAllString(strings.ToLower(filepath.Base(absolute)), -1), "-"), "game")
	files, patterns := map[string][]byte{}, gamePatterns(dir)
	if patterns == nil {
		files, patterns = starterGame(), []string{`"*.yaml"`}
	} else if _, err := os.Stat(filepath.Join(dir, gametest.Folder)); err != nil {
		files[gametest.Folder+"/join.txt"] = anyGamesTest
	}
	files["main_test.go"] = starterGoTest
	files["main.go"] = []byte(strings.Replace(starterProgram, "PATTERNS", strings.Join(patterns, " "), 1))
	if _, err := os.Stat(filepath.Join(dir, generatedFile)); err != nil { // one that generate has written will do
		if files[generatedFile], err = firstGenerated(dir); err != nil {
			return err
		}
	}

	steps := []string{"cd " + cli.Quote(dir)}
	clone, cloneMod := findClone()
	if clone == "" {
		clone = "../gasmirror"
		steps = append(steps, "go mod edit -replace "+modulePath+"=PATH_OF_YOUR_CLONE", "go mod tidy")
	} else if files["go.sum"], err = os.ReadFile(filepath.Join(clone, "go.sum")); err != nil {
		return err
	}
	goMod := slices.Concat([]string{"module example.com/" + name}, requirements.FindAllString(cloneMod, -1))
	goMod = append(goMod, "require "+modulePath+" v0.0.0", fmt.Sprintf("replace %s => %q\n", modulePath, clone))
	files["go.mod"] = []byte(strings.Join(goMod, "\n\n"))
	if err := writeNew(dir, files, stdout); err != nil {
		return err
	}
	_, err = fmt.Fprintf(stdout, `
Edit main.go and the .yaml files, then build, check, test and serve the game:
  %s
  go build
  %[2]s check .
  %[2]s test .
  %[2]s serve .
In another terminal, let bots play it:
  %[2]s bot --url %[3]s --bots 4
Without the dot, it uses the copy of the game that was built in.
`, strings.Join(steps, "\n  "), "."+string(filepath.Separator)+name, defaultURL)
	return err
}

// firstGenerated returns the Go for the classes of the game in dir. It has none if there is no game yet, or one with faults.
func firstGenerated(dir string) ([]byte, error) {
	description := new(classes.Description)
	if game, err := ruleset.LoadDir(dir); err == nil {
		description = &game.Classes
	}
	result, err := generate.File(description, generate.Package{Name: "main"})
	if err != nil {
		return nil, err
	}
	return result.Source, nil
}

// gamePatterns returns the go:embed patterns for the game's files in dir, or nil if it has none.
func gamePatterns(dir string) (patterns []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error { // dir may not exist yet
		hidden := strings.Contains("/"+name, "/.")
		if ext := path.Ext(name); !hidden && (ext == ".yaml" || ext == ".yml") {
			patterns = append(patterns, strconv.Quote(path.Join(path.Dir(name), "*"+ext)))
		}
		return nil
	})
	if game, err := ruleset.LoadDir(dir); err == nil {
		for _, scene := range game.Scenes() {
			for _, mesh := range []string{scene.GroundFile, scene.SolidsFile} {
				if mesh != "" {
					patterns = append(patterns, strconv.Quote(path.Join(path.Dir(mesh), "*"+path.Ext(mesh))))
				}
			}
		}
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}

// findClone returns the folder that this program was built from, or else the working directory if that is a clone.
// A build with -trimpath does not know the first.
func findClone() (dir, goMod string) {
	_, thisFile, _, _ := runtime.Caller(0)
	working, _ := os.Getwd()
	for _, dir := range []string{filepath.Join(thisFile, "..", "..", ".."), working} {
		text, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
		if firstLine, _, _ := strings.Cut(string(text), "\n"); strings.TrimSpace(firstLine) == "module "+modulePath {
			return dir, string(text)
		}
	}
	return "", ""
}
