package host

import (
	"cmp"
	_ "embed"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/gasmirror/gasmirror/internal/cli"
)

const modulePath = "github.com/gasmirror/gasmirror"

//go:embed starter/main.go.txt
var starterProgram string

var (
	requirements = regexp.MustCompile(`(?ms)^go \S+|^require \(.*?^\)`)
	nameWord     = regexp.MustCompile(`[a-z0-9]+`)
)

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
	}
	files["main.go"] = []byte(strings.Replace(starterProgram, "PATTERNS", strings.Join(patterns, " "), 1))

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
Edit main.go and the .yaml files, then build, check and serve the game:
  %s
  go build
  %[2]s check .
  %[2]s serve .
In another terminal, let bots play it:
  %[2]s bot --url %[3]s --bots 4
Without the dot, it uses the copy of the game that was built in.
`, strings.Join(steps, "\n  "), "."+string(filepath.Separator)+name, defaultURL)
	return err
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
