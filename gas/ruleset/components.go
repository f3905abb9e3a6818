package ruleset

import (
	"maps"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// compilePrefab compiles a prefab, or a unit's short form of one.
func (l *loader) compilePrefab(n *node) mirrorproto.Prefab {
	p := mirrorproto.Prefab{Name: n.key, AssetID: assetOf(n), Components: l.compileComponents(n.get("components"))}
	if n.has("scale") {
		scale := floatVector(n.get("scale"))
		p.Scale = &scale
	}
	return p
}

func floatVector(n *node) mirrorproto.Vector3 {
	v := vec(n)
	return mirrorproto.Vector3{X: float32(v.X.Float64()), Y: float32(v.Y.Float64()), Z: float32(v.Z.Float64())}
}

// The layouts of a NetworkTransform.
const (
	reliable   = "reliable"
	unreliable = "unreliable"
	hybrid     = "hybrid"
)

const maxSyncSeconds = 2 // the range of Mirror's inspector

// transformLayouts lists Mirror's own transforms. The rigidbody ones inherit their layouts unchanged.
var transformLayouts = map[string]string{
	"Mirror.NetworkTransformReliable":     reliable,
	"Mirror.NetworkRigidbodyReliable":     reliable,
	"Mirror.NetworkRigidbodyReliable2D":   reliable,
	"Mirror.NetworkTransformUnreliable":   unreliable,
	"Mirror.NetworkRigidbodyUnreliable":   unreliable,
	"Mirror.NetworkRigidbodyUnreliable2D": unreliable,
	"Mirror.NetworkTransformHybrid":       hybrid,
	"Mirror.NetworkRigidbodyHybridCORE":   hybrid,
}

func (l *loader) compileComponents(list *node) []mirrorproto.Component {
	var mover *node
	return collect(list, func(n *node) mirrorproto.Component {
		c := l.compileComponent(n)
		switch {
		case c.Transform == nil || c.Child() != nil || n.doubtful || n.get("child").is(spoiledNode):
		case mover == nil:
			mover = n
		default:
			l.fault(n, `only one transform may move the object itself, and the one at %s does; mark the others "child: true"`, mover.place)
		}
		return c
	})
}

func (l *loader) compileComponent(n *node) mirrorproto.Component {
	layout := l.transformLayout(n)
	c := mirrorproto.Component{
		Type:      n.get("type").word(),
		FromOwner: n.get("syncDirection").on() || layout != "" && !n.has("syncDirection"),
		OwnerOnly: n.get("syncMode").on(),
		Hybrid:    n.get("syncMethod").on() || layout == hybrid,
	}
	if layout != "" {
		l.forbid(n, "is only for an animator", "parameters", "layers")
		c.Transform = l.compileTransform(n, layout)
		return c
	}
	if n.get("type").is(scalarNode) && n.lacks("transform") {
		l.forbid(n, `is only for transforms; mark a subclass of one with "transform: reliable", "transform: unreliable" or "transform: hybrid"`,
			"child", "target", "rest", "parent", "coordinateSpace", "syncPosition", "syncRotation", "syncScale", "compressRotation",
			"positionPrecision", "rotationPrecision", "scalePrecision", "syncInterval", "allowTeleport")
	}
	c.Animator = l.compileAnimator(n)
	return c
}

// transformLayout returns the layout of a transform, or "" for any other component.
func (l *loader) transformLayout(n *node) string {
	class, marked := n.get("type"), n.get("transform").word()
	if layout, ok := transformLayouts[class.word()]; ok {
		if marked != "" && marked != layout {
			l.fault(n.get("transform"), "%s is %s, not %s; transform is for a game's own subclass", class.text, layout, marked)
		}
		return layout
	}
	// Read as a plain component, a misspelled transform would leave the object standing still.
	if n.lacks("transform") && looksLikeTransform(class.word()) {
		l.reject(class, "unknown transform %.60q%s", class.text, nameHint(class.text, slices.Sorted(maps.Keys(transformLayouts))))
	}
	return marked
}

func looksLikeTransform(class string) bool {
	for known := range transformLayouts {
		if strings.EqualFold("Mirror."+class, known) {
			return true
		}
	}
	class = strings.ToLower(class)
	return strings.HasPrefix(class, "mirror.networktransform") || strings.HasPrefix(class, "mirror.networkrigidbody")
}

func (l *loader) compileTransform(n *node, layout string) *mirrorproto.Transform {
	if n.get("syncMethod").on() && layout != hybrid {
		l.fault(n.get("syncMethod"), "syncMethod cannot be hybrid here: Mirror sets it to reliable on this kind of transform")
	}
	if layout == unreliable {
		l.forbid(n, "is only for reliable transforms, and hybrid ones", "positionPrecision", "scalePrecision")
	}
	t := &mirrorproto.Transform{
		Unreliable:        layout == unreliable,
		Hybrid:            layout == hybrid,
		Position:          n.get("syncPosition").on(),
		Rotation:          n.get("syncRotation").on(),
		Scale:             n.get("syncScale").on(),
		CompressRotation:  n.get("compressRotation").on(),
		PositionPrecision: float32(n.get("positionPrecision").value().Float64()),
		ScalePrecision:    float32(n.get("scalePrecision").value().Float64()),
		Interval:          l.syncInterval(n.get("syncInterval")),
		AllowTeleport:     n.get("allowTeleport").on(),
		Child:             l.compileChild(n),
	}
	if t.Hybrid {
		t.RotationPrecision = float32(n.get("rotationPrecision").value().Float64())
	} else {
		l.forbid(n, "is only for hybrid transforms", "rotationPrecision")
	}
	return t
}

// compileChild returns nil for the transform that moves the object itself.
func (l *loader) compileChild(n *node) *mirrorproto.Child {
	if n.lacks("target") {
		l.forbid(n, `is only for a child that has a "target"`, "rest", "parent", "coordinateSpace")
	}
	if !n.get("child").on() {
		if !n.doubtful && !n.get("child").is(spoiledNode) {
			l.forbid(n, `is only for a transform with "child: true"`, "target")
		}
		return nil
	}
	world := n.get("coordinateSpace").on()
	if world {
		l.forbid(n, "cannot go with the coordinate space world: Mirror turns it off", "syncScale")
	}
	return &mirrorproto.Child{Path: n.get("target").word(), Rest: placement(n.get("rest")), Parent: placement(n.get("parent")), World: world}
}

func placement(n *node) mirrorproto.Placement {
	p := mirrorproto.Placement{
		Position: floatVector(n.get("at")), Rotation: quaternion(vec(n.get("rotation"))), Scale: mirrorproto.Vector3{X: 1, Y: 1, Z: 1},
	}
	if n.has("scale") {
		p.Scale = floatVector(n.get("scale"))
	}
	return p
}

// syncInterval returns seconds. They are not rounded to ticks, since clients have no ticks.
func (l *loader) syncInterval(n *node) float64 {
	exact, rate := l.exactTicks(n), decimal.New(int64(l.rules.TickRate), 0)
	if exact.IsNegative() || exact.GreaterThan(rate.Mul(decimal.New(maxSyncSeconds, 0))) {
		l.fault(n, "syncInterval must be from 0 to %ds, not %s", maxSyncSeconds, n.text)
	}
	return exact.Div(rate).InexactFloat64()
}
