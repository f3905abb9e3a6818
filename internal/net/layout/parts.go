package layout

import (
	"errors"
	"fmt"
	"math"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

func writeChild(w *mirrorproto.Writer, c *mirrorproto.Child) {
	w.Blob([]byte(c.Path))
	w.Bool(c.World)
	for _, p := range []mirrorproto.Placement{c.Rest, c.Parent} {
		w.Vector3(p.Position)
		w.Quaternion(p.Rotation)
		w.Vector3(p.Scale)
	}
}

func readChild(r *mirrorproto.Reader) *mirrorproto.Child {
	c := &mirrorproto.Child{Path: string(r.Blob()), World: r.Bool()}
	for _, p := range []*mirrorproto.Placement{&c.Rest, &c.Parent} {
		*p = mirrorproto.Placement{Position: r.Vector3(), Rotation: r.Quaternion(), Scale: r.Vector3()}
		if !transform.Pose(*p).Finite() {
			r.Fail(errors.New("a child's pose must be finite"))
		}
	}
	return c
}

// writeAnimator leaves out all states but each layer's default. They are many, and a client can do with their hashes.
func writeAnimator(w *mirrorproto.Writer, a *mirrorproto.Animator) {
	mirrorproto.WriteList(w, a.Parameters, func(w *mirrorproto.Writer, p mirrorproto.AnimatorParameter) {
		w.Blob([]byte(p.Name))
		w.Uint32(uint32(p.Hash))
		w.Uint8(uint8(p.Type))
		w.Float64(p.Default)
	})
	mirrorproto.WriteList(w, a.Layers, func(w *mirrorproto.Writer, l mirrorproto.AnimatorLayer) {
		w.Blob([]byte(l.Name))
		w.Float32(l.Weight)
		w.Bool(len(l.States) > 0)
		if len(l.States) > 0 {
			w.Uint32(uint32(l.States[0].Hash))
		}
	})
}

func readAnimator(r *mirrorproto.Reader) *mirrorproto.Animator {
	a := &mirrorproto.Animator{Parameters: mirrorproto.ReadList(r, readParameter)}
	a.Layers = mirrorproto.ReadList(r, readLayer)
	if most := max(len(a.Parameters), len(a.Layers)); most > math.MaxUint8 {
		r.Fail(fmt.Errorf("%d parameters or layers are more than Mirror's %d", most, math.MaxUint8))
	}
	return a
}

func readParameter(r *mirrorproto.Reader) mirrorproto.AnimatorParameter {
	p := mirrorproto.AnimatorParameter{Name: string(r.Blob()), Hash: int32(r.Uint32()), Type: mirrorproto.ParameterType(r.Uint8()), Default: r.Float64()}
	if p.Type > mirrorproto.TriggerParameter || math.IsNaN(p.Default) {
		r.Fail(fmt.Errorf("the parameter %.80q has no usable type or default", p.Name))
	}
	return p
}

func readLayer(r *mirrorproto.Reader) mirrorproto.AnimatorLayer {
	l := mirrorproto.AnimatorLayer{Name: string(r.Blob()), Weight: r.Float32()}
	if math.IsNaN(float64(l.Weight)) {
		r.Fail(fmt.Errorf("the layer %.80q has no usable weight", l.Name))
	}
	if r.Bool() {
		l.States = []mirrorproto.AnimatorState{{Hash: int32(r.Uint32())}}
	}
	return l
}
