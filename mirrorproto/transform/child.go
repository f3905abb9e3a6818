package transform

import (
	"math"
	"strings"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// ParentOf returns the world pose of a child's parent, on an object of that prefab at root.
// local returns the pose of the child that the component with an index moves.
func ParentOf(prefab *mirrorproto.Prefab, child *mirrorproto.Child, root Pose, local func(index int) Pose) Pose {
	anchor := root
	if index, above := MovedAbove(prefab, child); above != nil {
		anchor = ParentOf(prefab, above, root, local).ToWorld(local(index))
	}
	return anchor.ToWorld(Pose(child.Parent))
}

// RestsAt returns the pose, in its transform's space, that a child has on a new object at root.
func RestsAt(prefab *mirrorproto.Prefab, child *mirrorproto.Child, root Pose) Pose {
	if !child.World {
		return Pose(child.Rest)
	}
	rest := func(index int) Pose { return Pose(prefab.Components[index].Transform.Child.Rest) }
	return ParentOf(prefab, child, root, rest).ToWorld(Pose(child.Rest))
}

// MovedAbove returns the nearest ancestor of a child that a transform moves, with the index of that, or nil.
func MovedAbove(prefab *mirrorproto.Prefab, child *mirrorproto.Child) (index int, nearest *mirrorproto.Child) {
	for i := range prefab.Components {
		other := prefab.Components[i].Child()
		if other == nil || other.Path == "" {
			continue
		}
		rest, below := strings.CutPrefix(child.Path, other.Path)
		isAncestor := below && strings.HasPrefix(rest, "/")
		if isAncestor && (nearest == nil || len(other.Path) > len(nearest.Path)) {
			index, nearest = i, other
		}
	}
	return index, nearest
}

// ToWorld takes a pose from the space of p to the space that p is in. Like Unity's lossyScale, it leaves out shear.
func (p Pose) ToWorld(local Pose) Pose {
	turn := normalized(p.Rotation)
	offset := rotate(turn, times(local.Position, p.Scale))
	return Pose{
		Position: mirrorproto.Vector3{X: p.Position.X + offset.X, Y: p.Position.Y + offset.Y, Z: p.Position.Z + offset.Z},
		Rotation: multiply(turn, local.Rotation),
		Scale:    times(local.Scale, p.Scale),
	}
}

// ToLocal undoes [Pose.ToWorld]. On an axis where p has no size, it gives 0.
func (p Pose) ToLocal(world Pose) Pose {
	back := normalized(p.Rotation)
	back.X, back.Y, back.Z = -back.X, -back.Y, -back.Z
	offset := mirrorproto.Vector3{X: world.Position.X - p.Position.X, Y: world.Position.Y - p.Position.Y, Z: world.Position.Z - p.Position.Z}
	return Pose{
		Position: over(rotate(back, offset), p.Scale),
		Rotation: multiply(back, world.Rotation),
		Scale:    over(world.Scale, p.Scale),
	}
}

func times(a, b mirrorproto.Vector3) mirrorproto.Vector3 {
	return mirrorproto.Vector3{X: a.X * b.X, Y: a.Y * b.Y, Z: a.Z * b.Z}
}

func over(a, b mirrorproto.Vector3) mirrorproto.Vector3 {
	divide := func(x, by float32) float32 {
		if by == 0 {
			return 0
		}
		return x / by
	}
	return mirrorproto.Vector3{X: divide(a.X, b.X), Y: divide(a.Y, b.Y), Z: divide(a.Z, b.Z)}
}

func length(q mirrorproto.Quaternion) float32 {
	x, y, z, w := float64(q.X), float64(q.Y), float64(q.Z), float64(q.W)
	return float32(math.Sqrt(x*x + y*y + z*z + w*w))
}

func normalized(q mirrorproto.Quaternion) mirrorproto.Quaternion {
	n := length(q)
	return mirrorproto.Quaternion{X: q.X / n, Y: q.Y / n, Z: q.Z / n, W: q.W / n}
}

func multiply(a, b mirrorproto.Quaternion) mirrorproto.Quaternion {
	return mirrorproto.Quaternion{
		X: a.W*b.X + a.X*b.W + a.Y*b.Z - a.Z*b.Y,
		Y: a.W*b.Y - a.X*b.Z + a.Y*b.W + a.Z*b.X,
		Z: a.W*b.Z + a.X*b.Y - a.Y*b.X + a.Z*b.W,
		W: a.W*b.W - a.X*b.X - a.Y*b.Y - a.Z*b.Z,
	}
}

func rotate(q mirrorproto.Quaternion, v mirrorproto.Vector3) mirrorproto.Vector3 {
	inverse := mirrorproto.Quaternion{X: -q.X, Y: -q.Y, Z: -q.Z, W: q.W}
	turned := multiply(multiply(q, mirrorproto.Quaternion{X: v.X, Y: v.Y, Z: v.Z}), inverse)
	return mirrorproto.Vector3{X: turned.X, Y: turned.Y, Z: turned.Z}
}
