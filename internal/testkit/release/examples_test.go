// Package release tests what users get: the module, its examples and the image's recipe.
package release

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	module = "github.com/gasmirror/gasmirror"
	root   = "../../.."
)

// output runs a program in dir, with further variables.
func output(t *testing.T, dir string, env []string, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	var stderr strings.Builder
	command.Dir, command.Stderr = dir, &stderr
	command.Env = append(command.Environ(), env...)
	stdout, err := command.Output()
	require.NoError(t, err, "%s %v\n%s%s", program, args, stdout, &stderr)
	return strings.TrimSpace(string(stdout))
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(root, path))
	require.NoError(t, err)
	return string(data)
}

func TestEveryPublicPackageHasAnExampleThatRuns(t *testing.T) {
	t.Parallel()
	packages := strings.Fields(output(t, root, nil, "go", "list", "-f", `{{if ne .Name "main"}}{{.ImportPath}}{{end}}`, "./..."))
	require.Contains(t, packages, module+"/server")
	for _, name := range packages {
		if slices.Contains(strings.Split(name, "/"), "internal") {
			continue
		}
		paths, _ := filepath.Glob(filepath.Join(root, strings.TrimPrefix(name, module), "*_test.go"))
		var files []*ast.File
		positions := token.NewFileSet()
		for _, path := range paths {
			file, err := parser.ParseFile(positions, path, nil, parser.ParseComments)
			require.NoError(t, err)
			files = append(files, file)
		}
		runs := slices.ContainsFunc(doc.Examples(files...), func(e *doc.Example) bool { return e.Output != "" })
		assert.True(t, runs, "%s has no Example with an Output comment", name)
	}
}
