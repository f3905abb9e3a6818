package viewer

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
)

var shapeKinds = map[space.ShapeKind]string{space.Sphere: "sphere", space.Cone: "cone", space.Box: "box", space.Ray: "ray"}

// roomOf describes the room of a log, as far as it has been read.
func roomOf(p *playback.Player) Room {
	header, r := p.Header(), p.Rules()
	return Room{
		Game: header.Game, Name: header.Room, Started: header.Start.Format(time.RFC3339Nano), Notice: p.Caveat(),
		TickRate: r.TickRate, Life: int(r.Life), Teams: r.Teams,
		Attributes: each(r.Attributes, attributeOf),
		Units:      unitsOf(r),
		Abilities:  each(r.Abilities, func(a *rules.Ability) string { return a.Name }),
		Effects:    each(r.Effects, func(e *rules.Effect) string { return e.Name }),
		Tags:       each(r.Tags, func(t *rules.Tag) string { return t.Name }),
		Objects:    each(r.Objects, func(o *rules.Object) Shape { return shapeOf(o, rules.Extent{Shape: o.Shape, Radius: o.Radius}) }),
		Scenes:     each(r.Scenes, sceneOf),
	}
}

func sceneOf(s *rules.Scene) Scene {
	scene := Scene{Name: s.Name, Walls: each(s.Walls, outlineOf)}
	if !s.LevelHash.IsZero() {
		scene.Level = s.LevelHash.String()
	}
	return scene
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

func unitOf(u *rules.Unit) Unit {
	return Unit{Name: u.Name, Radius: u.Radius.Float64(), Wall: wallOf(u.Barrier)}
}

func wallOf(b *rules.Barrier) *Wall {
	if b == nil {
		return nil
	}
	return new(outlineOf(&b.Wall))
}

func shapeOf(o *rules.Object, x rules.Extent) Shape {
	if !o.Area {
		return Shape{Name: o.Name, Kind: "projectile", Radius: x.Radius.Float64()}
	}
	s := &x.Shape
	return Shape{
		Name: o.Name, Kind: shapeKinds[s.Kind],
		Radius: s.Radius.Float64(), Angle: s.Angle.Float64(), Length: s.Length.Float64(), Width: s.Width.Float64(),
		Wall: wallOf(o.Barrier),
	}
}

// outlineOf returns a wall's shadow on the ground. That is a point swept along each edge of a box, or along the axis of
// a capsule, so the outline takes each of those in order of direction, and then each of them back.
func outlineOf(w *space.Wall) Wall {
	outline := Wall{Radius: w.Radius.Abs().Float64()}
	sides := [][3]float64{{}} // of a sphere
	switch w.Kind {
	case space.BoxWall:
		outline.Radius = 0
		sides = [][3]float64{{w.Size.X.Float64(), 0, 0}, {0, w.Size.Y.Float64(), 0}, {0, 0, w.Size.Z.Float64()}}
	case space.CapsuleWall:
		sides = [][3]float64{{0, max(w.Height.Abs().Float64()-2*outline.Radius, 0), 0}}
	}
	var edges []complex128
	bottom := w.Center.Y.Float64() - outline.Radius
	for _, side := range sides {
		edge, rise := shadow(w, side[0], side[1], side[2])
		edges = append(edges, edge)
		bottom -= rise / 2
	}
	outline.Bottom = thousandths(bottom)
	slices.SortFunc(edges, func(a, b complex128) int { return cmp.Compare(cmplx.Phase(a), cmplx.Phase(b)) })
	corner := complex(w.Center.X.Float64(), w.Center.Z.Float64())
	for _, edge := range edges {
		corner -= edge / 2
		edges = append(edges, -edge)
	}
	for _, edge := range edges {
		outline.Points = append(outline.Points, [2]float64{thousandths(real(corner)), thousandths(imag(corner))})
		corner += edge
	}
	return outline
}

func thousandths(v float64) float64 { return math.Round(v*1e3) / 1e3 }

// shadow returns an edge of a wall as x + zi on the ground, pointing the way in which z grows, and how far it rises.
func shadow(w *space.Wall, x, y, z float64) (edge complex128, rise float64) {
	x, y = turn(x, y, w.Rotation.Z.Float64())
	y, z = turn(y, z, w.Rotation.X.Float64())
	z, x = turn(z, x, w.Rotation.Y.Float64())
	if math.Signbit(z) {
		return complex(-x, -z), math.Abs(y)
	}
	return complex(x, z), math.Abs(y)
}

// turn rotates from the first axis towards the second.
func turn(a, b, degrees float64) (float64, float64) {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return a*cos - b*sin, a*sin + b*cos
}
