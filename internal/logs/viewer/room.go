package viewer

import (
	"cmp"
	"math"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

var shapeKinds = map[space.ShapeKind]string{space.Sphere: "sphere", space.Cone: "cone", space.Box: "box", space.Ray: "ray"}

// tablesOf returns the part of a Room that follows from the rules.
func tablesOf(r *rules.Rules) Room {
	return Room{
		TickRate: r.TickRate, Life: int(r.Life), Teams: r.Teams,
		Attributes: each(r.Attributes, attributeOf),
		Units:      each(r.Units, func(u *rules.Unit) Unit { return Unit{Name: u.Name, Radius: u.Radius.Float64()} }),
		Abilities:  each(r.Abilities, func(a *rules.Ability) string { return a.Name }),
		Effects:    each(r.Effects, func(e *rules.Effect) string { return e.Name }),
		Tags:       each(r.Tags, func(t *rules.Tag) string { return t.Name }),
		Objects:    each(r.Objects, shapeOf),
		Walls:      each(r.Walls, outlineOf),
	}
}

// each never returns nil, which the page would get as null.
func each[From, To any](list []From, convert func(*From) To) []To {
	converted := make([]To, len(list))
	for i := range list {
		converted[i] = convert(&list[i])
	}
	return converted
}

func attributeOf(a *rules.Attribute) Attribute {
	if len(a.MaxOf) == 0 {
		return Attribute{Name: a.Name, Max: rules.None}
	}
	return Attribute{Name: a.Name, Max: int(a.MaxOf[0])}
}

func shapeOf(o *rules.Object) Shape {
	if !o.Area {
		return Shape{Name: o.Name, Kind: "projectile", Radius: o.Radius.Float64()}
	}
	s := &o.Shape
	return Shape{
		Name: o.Name, Kind: shapeKinds[s.Kind],
		Radius: s.Radius.Float64(), Angle: s.Angle.Float64(), Length: s.Length.Float64(), Width: s.Width.Float64(),
	}
}

// outlineOf returns a wall's shadow on the ground.
func outlineOf(w *space.Wall) Wall {
	var points [][2]float64
	add := func(x, y, z float64) {
		x, y = turn(x, y, w.Rotation.Z.Float64())
		_, z = turn(y, z, w.Rotation.X.Float64())
		z, x = turn(z, x, w.Rotation.Y.Float64())
		points = append(points, [2]float64{math.Round((w.Center.X.Float64()+x)*1e3) / 1e3, math.Round((w.Center.Z.Float64()+z)*1e3) / 1e3})
	}
	radius := w.Radius.Abs().Float64()
	switch w.Kind {
	case space.BoxWall:
		radius = 0
		for corner := range 8 {
			side := func(axis int) float64 { return float64(corner>>axis&1) - 0.5 }
			add(side(0)*w.Size.X.Float64(), side(1)*w.Size.Y.Float64(), side(2)*w.Size.Z.Float64())
		}
	case space.CapsuleWall:
		half := max(w.Height.Abs().Float64()/2-radius, 0)
		add(0, half, 0)
		add(0, -half, 0)
	case space.SphereWall:
		add(0, 0, 0)
	}
	return Wall{Points: hull(points), Radius: radius}
}

// turn rotates from the first axis towards the second.
func turn(a, b, degrees float64) (float64, float64) {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return a*cos - b*sin, a*sin + b*cos
}

// hull returns the corners of the convex outline, in order, by the monotone chain.
func hull(points [][2]float64) (outline [][2]float64) {
	slices.SortFunc(points, func(a, b [2]float64) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	points = slices.Compact(points)
	if len(points) < 3 {
		return points
	}
	for range 2 {
		start := len(outline)
		for _, p := range points {
			for len(outline) >= start+2 {
				a, b := outline[len(outline)-2], outline[len(outline)-1]
				if (b[0]-a[0])*(p[1]-a[1]) > (b[1]-a[1])*(p[0]-a[0]) {
					break
				}
				outline = outline[:len(outline)-1]
			}
			outline = append(outline, p)
		}
		outline = outline[:len(outline)-1] // the other half starts there
		slices.Reverse(points)
	}
	return outline
}
