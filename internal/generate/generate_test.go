package generate

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto/classes"
)

// imports reads the compiler's own export data, which is far quicker than source.
var imports = sync.OnceValue(func() types.Importer {
	return importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		file, err := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path).Output()
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(string(file)))
	})
})

// compile generates Go and checks its types.
func compile(t *testing.T, description *classes.Description) *types.Package {
	t.Helper()
	result, err := File(description, Package{Name: "game"})
	require.NoError(t, err)
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", result.Source, parser.ParseComments)
	require.NoError(t, err)
	for _, group := range file.Comments {
		for _, comment := range group.List {
			require.True(t, strings.HasPrefix(comment.Text, "// "), "a directive: %s", comment.Text)
		}
	}
	pkg, err := (&types.Config{Importer: imports()}).Check("game", files, []*ast.File{file}, nil)
	require.NoError(t, err, "%s", result.Source)
	return pkg
}

const awkward = `behaviour A.Tank
 syncVar Type int
 syncVar type int
 syncVar _ int
 syncVar func time
 command TankClass a:int A:int
behaviour B.Tank
 base A.Tank
 syncVar ATankClass string
 command TankClass
behaviour Behaviours
 dictionary d time[] error
behaviour ATankClass
behaviour 戦車
 set é́ int?
struct time
 message
 field 1 time[]
 field X1 System.DateTime
class error
 field a error
 field b HashSet<time>
enum Time
 base sbyte
 constant Codec -1
 constant codec -1
struct Messages
 message
`

func TestAnyNamesGiveValidGo(t *testing.T) {
	description, err := classes.Parse(awkward)
	require.NoError(t, err)
	assert.Subset(t, compile(t, description).Scope().Names(), []string{"ATank", "BTank", "Behaviours2", "X戦車", "ATankTankClassArgs", "Messages2"})
	assert.Equal(t, []string{"Behaviours"}, compile(t, new(classes.Description)).Scope().Names())
}

func TestANameThatThePackageHasIsRefused(t *testing.T) {
	description, err := classes.Parse("behaviour Tank\n")
	require.NoError(t, err)
	_, err = File(description, Package{Name: "main", Declared: map[string]string{"Tank": "main.go"}})
	assert.ErrorContains(t, err, "main.go declares Tank")
	_, err = File(description, Package{Name: "a; import"})
	assert.ErrorContains(t, err, "cannot be the name of a Go package")
}

func FuzzFile(f *testing.F) {
	f.Add(awkward)
	f.Add("behaviour A`1\n syncVar x C\n command C c:C t:Mirror.NetworkConnection\ncustom C\n message\nenum E\n base ulong\n constant x 1\n")
	f.Fuzz(func(t *testing.T, text string) {
		if description, err := classes.Parse(text); err == nil {
			compile(t, description)
		}
	})
}
