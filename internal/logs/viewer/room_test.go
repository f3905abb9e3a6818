package viewer

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// depth returns how far inside a wall's outline a point is.
func depth(w Wall, x, z float64) float64 {
	nearest, inside := math.Inf(1), len(w.Points) > 2
	for i, a := range w.Points {
		b := w.Points[(i+1)%len(w.Points)]
		dx, dz := b[0]-a[0], b[1]-a[1]
		along := min(max(((x-a[0])*dx+(z-a[1])*dz)/max(dx*dx+dz*dz, 1e-12), 0), 1)
		nearest = min(nearest, math.Hypot(x-a[0]-along*dx, z-a[1]-along*dz))
		inside = inside && dx*(z-a[1]) >= dz*(x-a[0])
	}
	if inside {
		return w.Radius + nearest
	}
	return w.Radius - nearest
}

func TestOutlinesAreWhatTheEngineHitsFromAbove(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	upTo := func(n int64) attributes.Value { return attributes.Value(random.Int64N(n * int64(attributes.One))) }
	vec := func(n int64) space.Vec { return space.Vec{X: upTo(n), Y: upTo(n), Z: upTo(n)} }
	hits := 0
	for n := range 90 {
		wall := space.Wall{Kind: space.WallKind(n % 3), Center: vec(6), Size: vec(8), Rotation: vec(360), Radius: upTo(2), Height: upTo(9)}
		walls, outline := space.NewWalls([]space.Wall{wall}), outlineOf(&wall)
		for range 100 {
			x, z := upTo(6), upTo(6)
			hit := !walls.Clear(space.Vec{X: x, Y: 50 * attributes.One, Z: z}, space.Vec{X: x, Y: -50 * attributes.One, Z: z})
			if d := depth(outline, x.Float64(), z.Float64()); math.Abs(d) > 0.01 {
				require.Equal(t, hit, d > 0, "%+v at %v, %v", wall, x, z)
			}
			if hit {
				hits++
			}
		}
	}
	require.Greater(t, hits, 500)
}
