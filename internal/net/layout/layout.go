// Package layout encodes the message in which a server tells gasmirror's own
// clients what its prefabs are made of. Stock Mirror has no such message.
package layout

import (
	"errors"
	"fmt"
	"math"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// The body, in Mirror's encodings:
//
//	prefabs   = u8 format, list of prefab, [blob classes: their description as text, unless that is empty]
//	prefab    = blob name, varuint assetId, varuint sceneId, list of component
//	component = blob type, u8 flags (1 from owner, 2 owner only, 4 hybrid, 8 animator), optional transform, [animator]
//	transform = u8 flags (1 unreliable, 2 position, 4 rotation, 8 scale, 16 compress, 32 teleport, 64 hybrid, 128 child),
//	            f32 position precision, f32 scale precision, f64 interval, [f32 rotation precision], [child]
//	child     = blob path, bool world, pose rest, pose parent
//	pose      = Vector3 position, Quaternion rotation, Vector3 scale
//	animator  = list of (blob name, i32 hash, u8 type, f64 default), list of (blob name, f32 weight, optional i32 default state)
const (
	prefabFormat  = 1
	maxComponents = 64
)

// Encode returns the message's body.
func Encode(prefabs []mirrorproto.Prefab) []byte {
	var w mirrorproto.Writer
	w.Uint8(prefabFormat)
	mirrorproto.WriteList(&w, prefabs, func(w *mirrorproto.Writer, p mirrorproto.Prefab) {
		w.Blob([]byte(p.Name))
		w.VarUint32(p.AssetID)
		w.VarUint(p.SceneID)
		mirrorproto.WriteList(w, p.Components, writeComponentSettings)
	})
	return w.Bytes()
}

// WithClasses returns a body from [Encode] with the description of the game's classes.
func WithClasses(body []byte, description string) []byte {
	var w mirrorproto.Writer
	w.Raw(body)
	if description != "" {
		w.Blob([]byte(description))
	}
	return w.Bytes()
}

// Decode reads what [Encode] wrote, and refuses settings that no
// codec could work with. The result does not refer to data.
func Decode(data []byte) ([]mirrorproto.Prefab, error) {
	prefabs, _, err := decode(data)
	return prefabs, err
}

// Classes returns what [WithClasses] added, or "".
func Classes(data []byte) (string, error) {
	_, description, err := decode(data)
	return description, err
}

func decode(data []byte) (prefabs []mirrorproto.Prefab, description string, err error) {
	r := mirrorproto.NewReader(data)
	if format := r.Uint8(); format != prefabFormat {
		r.Fail(fmt.Errorf("format %d is not the supported format %d", format, prefabFormat))
	}
	prefabs = mirrorproto.ReadList(r, readPrefab)
	if rest := r.Len(); rest > 0 {
		description = string(r.Blob())
		if description == "" || r.Len() > 0 {
			r.Fail(fmt.Errorf("%d bytes follow the last one, and are no description of classes", rest))
		}
	}
	if r.Err() != nil {
		return nil, "", fmt.Errorf("prefabs: %w", r.Err())
	}
	return prefabs, description, nil
}

func readPrefab(r *mirrorproto.Reader) mirrorproto.Prefab {
	p := mirrorproto.Prefab{Name: string(r.Blob()), AssetID: r.VarUint32(), SceneID: r.VarUint()}
	p.Components = mirrorproto.ReadList(r, readComponentSettings)
	if len(p.Components) > maxComponents {
		r.Fail(fmt.Errorf("%.80q: %d components are more than Mirror's %d", p.Name, len(p.Components), maxComponents))
	}
	for i, c := range p.Components {
		if err := checkTransform(c.Transform); err != nil {
			r.Fail(fmt.Errorf("%.80q: component %d: %w", p.Name, i, err))
			break
		}
	}
	return p
}

func checkTransform(t *mirrorproto.Transform) error {
	// A precision may be left at 0 where nothing is quantized with it.
	usable := func(x float64, needed bool) bool { return x <= math.MaxFloat32 && (x > 0 || x == 0 && !needed) }
	switch {
	case t == nil:
	case !usable(float64(t.PositionPrecision), t.Position && !t.Unreliable):
		return errors.New("the position precision must be finite and above 0")
	case !usable(float64(t.ScalePrecision), t.Scale && !t.Unreliable):
		return errors.New("the scale precision must be finite and above 0")
	case !usable(float64(t.RotationPrecision), t.Hybrid && t.Rotation && !t.CompressRotation):
		return errors.New("the rotation precision must be finite and above 0")
	case !usable(t.Interval, false):
		return errors.New("the interval must be finite and not negative")
	}
	return nil
}

func componentSwitches(c *mirrorproto.Component, animator *bool) []*bool {
	return []*bool{&c.FromOwner, &c.OwnerOnly, &c.Hybrid, animator}
}

func transformSwitches(t *mirrorproto.Transform, child *bool) []*bool {
	return []*bool{&t.Unreliable, &t.Position, &t.Rotation, &t.Scale, &t.CompressRotation, &t.AllowTeleport, &t.Hybrid, child}
}

func writeComponentSettings(w *mirrorproto.Writer, c mirrorproto.Component) {
	animator := c.Animator != nil
	w.Blob([]byte(c.Type))
	writeSwitches(w, componentSwitches(&c, &animator))
	mirrorproto.WriteOptional(w, c.Transform, writeTransform)
	if animator {
		writeAnimator(w, c.Animator)
	}
}

func readComponentSettings(r *mirrorproto.Reader) mirrorproto.Component {
	var animator bool
	c := mirrorproto.Component{Type: string(r.Blob())}
	readSwitches(r, componentSwitches(&c, &animator))
	c.Transform = mirrorproto.ReadOptional(r, readTransform)
	if animator {
		c.Animator = readAnimator(r)
	}
	return c
}

func writeTransform(w *mirrorproto.Writer, t mirrorproto.Transform) {
	child := t.Child != nil
	writeSwitches(w, transformSwitches(&t, &child))
	w.Float32(t.PositionPrecision)
	w.Float32(t.ScalePrecision)
	w.Float64(t.Interval)
	if t.Hybrid {
		w.Float32(t.RotationPrecision)
	}
	if child {
		writeChild(w, t.Child)
	}
}

func readTransform(r *mirrorproto.Reader) (t mirrorproto.Transform) {
	var child bool
	readSwitches(r, transformSwitches(&t, &child))
	t.PositionPrecision, t.ScalePrecision, t.Interval = r.Float32(), r.Float32(), r.Float64()
	if t.Hybrid {
		t.RotationPrecision = r.Float32()
	}
	if child {
		t.Child = readChild(r)
	}
	return t
}

func writeSwitches(w *mirrorproto.Writer, switches []*bool) {
	var flags uint8
	for i, on := range switches {
		if *on {
			flags |= 1 << i
		}
	}
	w.Uint8(flags)
}

func readSwitches(r *mirrorproto.Reader, switches []*bool) {
	flags := r.Uint8()
	if flags>>len(switches) != 0 {
		r.Fail(fmt.Errorf("flags %#02x hold an unknown setting", flags))
	}
	for i, on := range switches {
		*on = flags&(1<<i) != 0
	}
}
