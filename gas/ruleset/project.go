package ruleset

import (
	"math"
	"path"
	"regexp"
	"slices"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Use says where the Unity project uses a feature that the server lacks.
type Use struct {
	// Feature is one of the exporter's fixed names, such as collider2D.
	Feature string
	// Where names objects, classes or methods. More counts those that it leaves out.
	Where []string
	More  int
}

var (
	anyText = nameForm{pattern: regexp.MustCompile(`^.+$`), rule: "use one line of text"}
	release = textForm{want: "a release such as v96.0.1", json: object{"type": "string", "pattern": `^[vV]?[0-9]+\.[0-9]+\.[0-9]+$`}}

	useForm = &record{name: "use", keys: []key{
		required("where", listForm{of: anyText, least: 1}, "The objects, classes or methods."),
		optional("more", oneTo(math.MaxInt32), "How many more there are."),
	}}
)

// compileProject compiles what the exporter says of the Unity project as a whole.
func (l *loader) compileProject(root *node, game *Game) {
	if n := root.get("mirror"); n.is(scalarNode) {
		var err error
		if game.Mirror, err = mirrorproto.ParseVersion(n.text); err != nil {
			l.fault(n, "%v", err)
		}
	}
	game.Uses = collect(root.get("uses"), func(n *node) Use {
		return Use{Feature: n.key, Where: collect(n.get("where"), (*node).word), More: n.get("more").whole()}
	})
	// Without one of an export's files the game would still load, but with walls missing.
	for _, n := range root.get("continuedIn").entries() {
		if n.is(scalarNode) && !slices.Contains(l.paths, path.Join(path.Dir(n.file), n.text)) {
			l.fault(n, "the export goes on in %s, which is missing; copy all of its files, or export again", n.text)
		}
	}
}
