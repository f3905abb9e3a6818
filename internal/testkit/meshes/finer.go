package meshes

import (
	"strings"

	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// Finer returns the same ground, less its links, with each triangle cut into n by n.
func (o OBJ) Finer(n int) OBJ {
	var text strings.Builder
	for _, t := range o.Ground().Triangles() {
		at := func(i, j int) Point {
			sum := func(of func(space.Vec) float64) float64 {
				return (of(t[0])*float64(n-i-j) + of(t[1])*float64(i) + of(t[2])*float64(j)) / float64(n)
			}
			return Point{
				sum(func(v space.Vec) float64 { return v.X.Float64() }),
				sum(func(v space.Vec) float64 { return v.Y.Float64() }),
				sum(func(v space.Vec) float64 { return v.Z.Float64() }),
			}
		}
		for i := range n {
			for j := range n - i {
				text.WriteString(string(Face(at(i, j), at(i+1, j), at(i, j+1))))
				if i+j+1 < n {
					text.WriteString(string(Face(at(i+1, j), at(i+1, j+1), at(i, j+1))))
				}
			}
		}
	}
	return OBJ(text.String())
}
