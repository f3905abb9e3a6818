package mirrorproto

import (
	"fmt"
	"slices"
)

// Prefab is what both ends must agree on about a networked prefab or scene
// object, since none of it is on Mirror's wire.
type Prefab struct {
	Name    string
	AssetID uint32 // 0 for a scene object
	SceneID uint64 // 0 for a prefab
	// Scale is what a prefab spawns with. Nil stands for 1 on each axis.
	Scale *Vector3
	// Components are its NetworkBehaviours, in Unity's order. There are at most 64.
	Components []Component
}

// Component is one NetworkBehaviour of a prefab, with its settings in the inspector.
type Component struct {
	// Type is the C# class with its namespace.
	Type string
	// FromOwner is the sync direction Client To Server.
	FromOwner bool
	// OwnerOnly is the sync mode Owner.
	OwnerOnly bool
	// Hybrid is the sync method Hybrid.
	Hybrid bool
	// Transform is set for a NetworkTransform of any kind.
	Transform *Transform
	// Animator is set for a NetworkAnimator.
	Animator *Animator
}

// Stock reports whether it is a transform or an animator, whose layouts are Mirror's own.
func (c *Component) Stock() bool { return c.Transform != nil || c.Animator != nil }

// Child returns what it moves if it is the transform of a child, or else nil.
func (c *Component) Child() *Child {
	if c.Transform == nil {
		return nil
	}
	return c.Transform.Child
}

// Bare reports whether it is a child's transform or an animator of which little more than the class is known.
func (c *Component) Bare() bool {
	if child := c.Child(); child != nil {
		return child.Path == ""
	}
	return c.Animator != nil && len(c.Animator.Layers) == 0
}

// CheckRelease returns an error if the component cannot be served to clients of that release.
func (c *Component) CheckRelease(version Version) error {
	if c.Transform != nil && c.Transform.Hybrid && !c.Bare() && !version.HasHybrid() {
		return fmt.Errorf("%s is of another design in Mirror %v: update Mirror to %v or later, or use a reliable or an unreliable transform",
			c.Type, version, V96_2_0)
	}
	return nil
}

// Transform holds the settings of a NetworkTransform.
type Transform struct {
	// Unreliable is set for NetworkTransformUnreliable, and Hybrid for NetworkTransformHybrid.
	Unreliable, Hybrid bool
	// Position, Rotation and Scale say which parts are synchronized.
	Position, Rotation, Scale         bool
	CompressRotation                  bool
	PositionPrecision, ScalePrecision float32
	// RotationPrecision is for the hybrid kind, when it does not compress.
	RotationPrecision float32
	// Interval is the sync interval in seconds.
	Interval float64
	// AllowTeleport lets the owner's CmdTeleport through.
	AllowTeleport bool
	// Child is nil for the transform that moves the object itself.
	Child *Child
}

// Child is an object inside a prefab, which a transform moves.
type Child struct {
	// Path leads to it from the root, such as "Turret/Barrel". If it is empty, the poses are not known.
	Path string
	// Rest is its pose in the prefab, in its parent's space.
	Rest Placement
	// Parent is its parent's pose, in the space of the nearest ancestor that a transform moves, or else of the root.
	Parent Placement
	// World is the coordinate space World.
	World bool
}

// Placement is a pose in a prefab. It converts to a transform.Pose.
type Placement struct {
	Position Vector3
	Rotation Quaternion
	Scale    Vector3
}

// TransformIndex returns the index of the transform that moves the object itself, or -1.
func (p *Prefab) TransformIndex() int {
	return slices.IndexFunc(p.Components, func(c Component) bool { return c.Transform != nil && c.Transform.Child == nil })
}

// CheckRelease returns an error if the prefab cannot be served to clients of that release.
func (p *Prefab) CheckRelease(version Version) error {
	for i := range p.Components {
		if err := p.Components[i].CheckRelease(version); err != nil {
			return fmt.Errorf("%s: %w", p.Name, err)
		}
	}
	return nil
}
