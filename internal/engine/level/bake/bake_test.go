package bake_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/level/bake"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

type point = meshes.Point

var at = meshes.At

const (
	corners = "v 0 0 0\nv 0 0 2.5\nv 10 0 2.5\nv 10 0 0\n"
	plain   = corners + "f 1 2 3 4\n"
)

func baked(text string) (*level.Level, error) {
	mesh, err := bake.Parse("a.obj", []byte(text))
	if err != nil {
		return nil, err
	}
	return bake.Level(mesh, mesh)
}

func TestEverySpellingGivesTheSameLevel(t *testing.T) {
	want, err := baked(plain)
	require.NoError(t, err)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	for _, text := range []string{
		"\ufeff" + plain, wide, strings.TrimSpace(plain),
		strings.ReplaceAll(plain, "\n", "\r\n"), strings.ReplaceAll(plain, "\n", "\r"), strings.ReplaceAll(plain, " ", " \t"),
		"# Blender\nmtllib a.mtl\no Flür\n" + corners + "vn 0 1 0\nvt 0 0\ns off\ng\nusemtl Grass\nf 1/1/1 2/1/1 3//1 4/1 # a quad\n",
		corners + "f -4 -3 -2 -1\n",
		corners + "f 1 2 \\\n 3 4\n",
		corners + "f 1 2 3\nf 1 3 4\nf 3 2 1\nf 1 1 2\n",
		"v -0 1e-7 .0 1\nv 0 0 25E-1 0.5 0.5 0.5\nv +1.0e+1 0 2.49999\nv 10. 0 0\nf 1 2 3 4\n",
	} {
		got, err := baked(text)
		require.NoError(t, err, text)
		assert.Equal(t, want.Hash(), got.Hash(), text)
	}
}

func TestAFaultNamesItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "a.obj: the file has no faces",
		"v 0 0\n":                             "a.obj:1: a vertex needs 3 numbers",
		"\r\nv 0 0,5 0\n":                     `a.obj:2: "0,5" has a comma`,
		"v 0 nan 0\n":                         `a.obj:1: "nan" is not a number`,
		"v 0 1e999 0\n":                       "a.obj:1: 1e999 is further from the origin than the limit of 50000",
		corners + "f 1 2\n":                   "a.obj:5: a face needs at least 3",
		corners + "f 0 1 2\n":                 "a.obj:5: there is no vertex 0: they count from 1",
		corners + "f 1 2 5\n":                 "a.obj:5: there is no vertex 5",
		corners + "f 1 2 -5\n":                "a.obj:5: there is no vertex -5",
		corners + "f 1 2 3.0\n":               `a.obj:5: "3.0" is not the number of a vertex`,
		corners + "f 1 3 2 4\n":               "a.obj:5: the outline of this face crosses itself",
		plain + "curv 0 1 1 2\n":              `a.obj:6: "curv" does not start a line of an OBJ mesh`,
		plain + "v 30 0 0\nl 1 5\n":           "a.obj:7: this link ends at [30, 0, 0], which is more than 2 from the ground",
		"f" + strings.Repeat(" 1", 2000):      "a.obj:1: a statement has more than the limit of 1024",
		"version https://git-lfs.example":     "a.obj:1: this is a Git LFS pointer",
		"Kaydara FBX Binary  \x00":            "a.obj:1: the file holds zero bytes",
		string(meshes.Wall(0, 0, 5, 5, 0, 3)): "a.obj: no face can be walked on",
	} {
		_, err := baked(text)
		assert.ErrorContains(t, err, want)
	}
}

func TestReadingStopsAtALimit(t *testing.T) {
	entries := strings.Repeat(" 1", 1002) + "\n"
	_, err := baked(corners + strings.Repeat("f"+entries, 1001))
	assert.EqualError(t, err, "a.obj:1005: the file has more than the limit of 1000000 triangles")
	_, err = baked(corners + strings.Repeat("l"+entries, 100))
	assert.EqualError(t, err, "a.obj:70: the file has more than the limit of 65536 links")
}

func TestAHeapOfFacesIsRefused(t *testing.T) {
	text := "v 0 0 0\n"
	for i := range 3000 {
		text += fmt.Sprintf("v %d 0 1000\nv %[1]d.5 0 1000\nf 1 -1 -2\n", i)
	}
	_, err := baked(text)
	assert.Regexp(t, `^a.obj:\d+: thousands of faces touch or overlap this one`, err)
}

func TestAConcaveFaceKeepsItsOutline(t *testing.T) {
	// A U, with a corner in the middle of a straight side.
	outline := []point{{0, 0, 0}, {3, 0, 0}, {6, 0, 0}, {6, 0, 4}, {4, 0, 4}, {4, 0, 1}, {2, 0, 1}, {2, 0, 4}, {0, 0, 4}}
	for first := range outline {
		for _, turn := range []int{1, len(outline) - 1} {
			var face, upright []point
			for i := range outline {
				p := outline[(first+i*turn)%len(outline)]
				face, upright = append(face, p), append(upright, point{p[0], p[2], 0})
			}
			l := meshes.Level(meshes.Face(face...), meshes.Face(upright...))
			var area level.Value
			for _, t := range l.Ground().Triangles() {
				area += level.Side(t[0], t[1], t[2])
			}
			assert.Equal(t, 2*18*attributes.One*attributes.One, area)
			end, _ := l.Ground().Trace(at(1, 0, 3), at(5, 0, 3))
			assert.Equal(t, at(2, 0, 3), end)
			assert.True(t, l.Walls().Clear(at(3, 3, -1), at(3, 3, 1)))
			assert.False(t, l.Walls().Clear(at(5, 3, -1), at(5, 3, 1)))
		}
	}
}

func TestFansBecomePolygonsAgain(t *testing.T) {
	a, b, c, d, e := point{0, 0, 0}, point{2, 0, 0}, point{3, 1, 2}, point{1, 0, 3}, point{-1, 0, 2}
	g := (meshes.Face(a, b, c) + meshes.Face(a, c, d) + meshes.Face(a, d, e)).Ground()
	assert.Equal(t, 1, g.Len())
	height, _ := g.Under(at(1.5, 0, 1), attributes.One, 0)
	assert.Equal(t, attributes.One/2, height, "its heights are those of the triangles")
}

func TestASliverThatIsSteepOnlyAcrossIsGround(t *testing.T) {
	sliver := meshes.Face(point{0, 0, 0}, point{0.15, 3, 10}, point{0, 0, 20})
	tilted := meshes.Face(point{5, 0, 0}, point{5.001, 3, 10}, point{5, 0, 20})
	assert.Equal(t, []space.Triangle{{at(0, 0, 0), at(0.15, 3, 10), at(0, 0, 20)}}, (sliver + tilted).Ground().Triangles())
}

func TestABodyClimbsWhatIsSetOnAFloor(t *testing.T) {
	var stairs meshes.OBJ
	for i := range 8 {
		stairs += meshes.Box(point{float64(i), 0, 0}, point{float64(i + 1), float64(i+1) / 4, 2})
	}
	for name, set := range map[string]meshes.OBJ{"a ramp": meshes.Ramp(0, 0, 7.5, 2, 0, 2), "a sunken ramp": meshes.Ramp(-3.75, 0, 7.5, 2, -1, 2), "stairs": stairs} {
		g := (meshes.Floor(-20, -20, 20, 20, 0) + set).Ground()
		top, _ := g.Trace(at(-5, 0, 1), at(7.5, 0, 1))
		assert.Equal(t, at(7.5, 2, 1), top, name)
		foot, _ := g.Trace(top, at(-5, 0, 1))
		assert.Equal(t, at(-5, 0, 1), foot, name)
		under, _ := g.Trace(at(6.5, 0, -5), at(6.5, 0, 5))
		assert.Equal(t, at(6.5, 0, 5), under, name)
	}
}

func TestLinksAreSnappedToTheGround(t *testing.T) {
	g := (meshes.Floor(0, 0, 1, 1, 0) + meshes.Floor(5, 0, 6, 1, 3) + meshes.Link(point{1.4, 0.2, 0.5}, point{5.5, 3.3, 0.5})).Ground()
	assert.Equal(t, []level.Exit{{Link: level.Link{From: at(1, 0, 0.5), To: at(5.5, 3, 0.5)}, Neighbor: 1}}, g.Exits(0))
}

func TestWhichWallsTheGroundRunsThrough(t *testing.T) {
	// A ramp leads up from the yard's edge, and the bake has left an island inside it.
	g := (meshes.Yard() + meshes.Ramp(20, -2, 30, 2, 0, 5.77) + meshes.Floor(26, -1, 28, 1, 0.5)).Ground()
	box := func(center, size space.Vec) space.Wall { return space.Wall{Center: center, Size: size} }
	for name, c := range map[string]struct {
		wall space.Wall
		want bool
	}{
		"a crate in the open":      {box(at(10, 0.5, 10), at(1, 1, 1)), true},
		"a thin fence":             {box(at(10, 1, 0), at(0.02, 2, 60)), true},
		"a boulder":                {space.Wall{Kind: space.SphereWall, Center: at(10, 1, 10), Radius: attributes.One}, true},
		"a ball half in the floor": {space.Wall{Kind: space.SphereWall, Center: at(10, 0, 10), Radius: attributes.One}, true},
		"a pillar":                 {space.Wall{Kind: space.CapsuleWall, Center: at(10, 4, 10), Radius: attributes.One / 2, Height: 9 * attributes.One}, true},
		"a wall on the ramp":       {box(at(25, 4, 0), at(0.5, 3, 4)), true},
		"what fills the hole":      {box(at(0, 1, 0), at(4, 2, 4)), false},
		"the floor itself":         {box(at(0, -0.5, 0), at(40, 1, 40)), false},
		"a step":                   {box(at(10, 0.15, 10), at(1, 0.3, 1)), false},
		"a beam overhead":          {box(at(10, 2.5, 10), at(8, 1, 1)), false},
		"the ramp":                 {space.Wall{Center: at(26, 1.153, 0), Size: at(11.5, 4, 4), Rotation: at(0, 0, 30)}, false},
	} {
		assert.Equal(t, c.want, bake.RunsThrough(g, c.wall), name)
	}
}

func FuzzOBJ(f *testing.F) {
	for _, text := range []meshes.OBJ{plain, meshes.Islands(), meshes.Floor(-2, -2, 9, 9, 0) + meshes.Ramp(0, 0, 4, 2, -1, 2), corners + "v 5 1 1\nf 1 2 5 3 4\n"} {
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		l, err := baked(text)
		if err != nil {
			var fault *bake.Error
			require.ErrorAs(t, err, &fault)
			return
		}
		for link := range l.Ground().Links(space.Vec{}, attributes.MaxValue) {
			_, stands := l.Ground().Under(link.To, 0, 0)
			require.True(t, stands)
		}
	})
}
