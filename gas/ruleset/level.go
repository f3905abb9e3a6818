package ruleset

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/level/bake"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const (
	// maxMeshBytes bounds all the OBJ files of a game.
	maxMeshBytes = 512 << 20
	// maxLevelBytes bounds its compiled levels. Clients keep twice that, which leaves room for those of earlier games.
	maxLevelBytes = 512 << 20
	objPattern    = `\.[oO][bB][jJ]$`
)

// meshForm is the path of an OBJ file, from the game's folder.
type meshForm struct{}

func namesMesh(n *node) bool { return strings.EqualFold(path.Ext(n.word()), ".obj") }

func (meshForm) read(l *loader, n *node) {
	cleaned := path.Clean(strings.ReplaceAll(n.word(), `\`, "/"))
	switch {
	case !namesMesh(n):
		l.mismatch(n, "the path of an .obj file")
	case !fs.ValidPath(cleaned) || strings.Contains(cleaned, ":"):
		l.reject(n, "%s is not inside the game's folder; move it there, and give its path from that folder", n.text)
	default:
		n.text = cleaned
	}
}

func (meshForm) schema(object) object { return object{"type": "string", "pattern": objPattern} }

// groundForm is a height or a mesh.
type groundForm struct{}

func (groundForm) read(l *loader, n *node) {
	switch {
	case namesMesh(n):
		meshForm{}.read(l, n)
	case looksLikeNumber(n.word()):
		coordinate.read(l, n)
	default:
		l.mismatch(n, "a height or the path of an .obj file")
	}
}

func (groundForm) schema(defs object) object {
	return anyOf(coordinate.schema(defs), meshForm{}.schema(defs))
}

// meshFile returns the path that n gives, if it gives one.
func meshFile(n *node) string {
	if !namesMesh(n) {
		return ""
	}
	return n.word()
}

// meshFiles are the paths of one level. Either may be empty.
type meshFiles struct{ ground, solids string }

// compileLevel bakes a scene's meshes, once for all the scenes that name the same. It returns nil for none, and after a fault.
func (l *loader) compileLevel(scene *node) *level.Level {
	files := meshFiles{meshFile(scene.get("ground")), meshFile(scene.get("solids"))}
	if baked, done := l.levels[files]; done {
		return baked
	}
	l.levels[files] = nil
	ground, solids := l.readMesh(scene.get("ground")), l.readMesh(scene.get("solids"))
	if ground == nil && solids == nil {
		return nil
	}
	baked, err := bake.Level(ground, solids)
	if err == nil {
		err = l.countLevel(baked)
	}
	l.meshFault(cmp.Or(scene.get("solids"), scene.get("ground")), err)
	l.levels[files] = baked
	return baked
}

func (l *loader) countLevel(baked *level.Level) error {
	if l.levelBytes += int64(len(baked.Encoded())); l.levelBytes > maxLevelBytes {
		return fmt.Errorf("with this one, the game's compiled levels are larger than the %d MiB in all that clients accept", maxLevelBytes>>20)
	}
	return nil
}

func (l *loader) readMesh(n *node) *bake.Mesh {
	name := meshFile(n)
	if name == "" {
		return nil
	}
	if l.fsys == nil {
		l.fault(n, "%s cannot be read, because this game is one text with no folder; load it with Load or LoadDir", name)
		return nil
	}
	switch info, err := fs.Stat(l.fsys, name); {
	case errors.Is(err, fs.ErrNotExist):
		l.fault(n, "there is no file %s; its path is from the game's folder, and a built-in game must name it in go:embed", name)
	case err != nil:
		l.fault(n, "%v", err)
	case !info.Mode().IsRegular():
		l.fault(n, "%s is not an ordinary file", name)
	case info.Size() > bake.MaxFileBytes:
		l.fault(n, "%s is larger than the limit of %d MiB", name, bake.MaxFileBytes>>20)
	case l.meshBytes+info.Size() > maxMeshBytes:
		l.fault(n, "with %s, the game's meshes are larger than the limit of %d MiB in all", name, maxMeshBytes>>20)
	default:
		l.meshBytes += info.Size()
		return l.parseMesh(n, name)
	}
	return nil
}

func (l *loader) parseMesh(n *node, name string) *bake.Mesh {
	data, err := readStart(l.fsys, name, bake.MaxFileBytes+1)
	var mesh *bake.Mesh
	if err == nil {
		mesh, err = bake.Parse(name, data)
	}
	l.meshFault(n, err)
	return mesh
}

// meshFault reports an error at its line of an OBJ file, or else at a key that names one.
func (l *loader) meshFault(key *node, err error) {
	if bad, ok := errors.AsType[*bake.Error](err); ok {
		l.faultAt(place{file: bad.File, line: bad.Line}, "%s", bad.Problem)
	} else if err != nil {
		l.fault(key, "%v", err)
	}
}

// lowestPoint returns a height that is below all of a level.
func lowestPoint(l *level.Level) rules.Value {
	lowest := space.Limit
	if g := l.Ground(); g != nil {
		low, _ := g.Bounds()
		lowest = low.Y - level.Step // a bake may lie above what it was baked from
	}
	for _, t := range l.Solids() {
		lowest = min(lowest, t[0].Y, t[1].Y, t[2].Y)
	}
	return max(lowest, -space.Limit)
}

// markObstacles notes the walls that a ground mesh runs through. Those of a scene with no such mesh may stand on that of any other.
func (l *loader) markObstacles() {
	var everyGround []*level.Ground
	for _, scene := range l.rules.Scenes {
		if g := scene.Level.Ground(); g != nil && !slices.Contains(everyGround, g) {
			everyGround = append(everyGround, g)
		}
	}
	for i := range l.rules.Scenes {
		scene, grounds := &l.rules.Scenes[i], everyGround
		if own := scene.Level.Ground(); own != nil {
			grounds = []*level.Ground{own}
		}
		for number, wall := range scene.Walls {
			if slices.ContainsFunc(grounds, func(g *level.Ground) bool { return bake.RunsThrough(g, wall) }) {
				scene.OnMesh = append(scene.OnMesh, number)
			}
		}
	}
}
