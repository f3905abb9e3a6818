package ruleset

import (
	"math"
	"strconv"
	"strings"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

const animatorClass = "Mirror.NetworkAnimator"

// compileAnimator returns nil for a component that is no NetworkAnimator.
func (l *loader) compileAnimator(n *node) *mirrorproto.Animator {
	described := len(n.get("layers").entries()) > 0
	if !described && !n.doubtful && !n.get("layers").is(spoiledNode) {
		l.forbid(n, `is only for an animator, which also needs "layers"`, "parameters")
	}
	if !described && n.get("type").word() != animatorClass {
		return nil
	}
	if n.get("syncMethod").on() {
		l.fault(n.get("syncMethod"), "syncMethod cannot be hybrid on an animator: set its Sync Method to Reliable")
	}
	l.dropRepeats(n.get("parameters"), func(p *node) string { return p.get("name").word() })
	return &mirrorproto.Animator{
		Parameters: collect(n.get("parameters"), l.compileParameter),
		Layers:     collect(n.get("layers"), compileLayer),
	}
}

func (l *loader) compileParameter(n *node) mirrorproto.AnimatorParameter {
	p := mirrorproto.AnimatorParameter{Name: n.get("name").word(), Type: mirrorproto.ParameterType(n.get("type").whole())}
	p.Hash = animatorHash(n, p.Name)
	if given := n.get("default"); given.is(scalarNode) && n.get("type").is(scalarNode) {
		p.Default = l.parameterDefault(given, p.Type)
	}
	return p
}

// parameterDefault keeps every digit of a float, since a Spawn overwrites the client's own default with it.
func (l *loader) parameterDefault(n *node, of mirrorproto.ParameterType) float64 {
	switch of {
	case mirrorproto.FloatParameter:
		value, err := strconv.ParseFloat(n.text, 32)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) || strings.ContainsAny(n.text, "xX_") {
			l.mismatch(n, "a number")
		}
		return value
	case mirrorproto.IntParameter:
		value, err := strconv.ParseInt(n.text, 10, 32)
		if err != nil {
			l.mismatch(n, "a whole number of 32 bits")
		}
		return float64(value)
	case mirrorproto.BoolParameter:
		flag.read(l, n)
		return n.value().Float64()
	}
	l.fault(n, "a trigger has no default")
	return 0
}

func compileLayer(n *node) mirrorproto.AnimatorLayer {
	layer := mirrorproto.AnimatorLayer{Name: n.get("name").word(), Weight: float32(n.get("weight").value().Float64())}
	layer.States = collect(n.get("states"), func(state *node) mirrorproto.AnimatorState {
		name := state.get("name").word()
		return mirrorproto.AnimatorState{
			Name: name, Hash: animatorHash(state, layer.Name+"."+name), Seconds: float32(state.get("seconds").value().Float64()),
		}
	})
	return layer
}

func animatorHash(n *node, name string) int32 {
	if n.has("hash") {
		return int32(n.get("hash").whole())
	}
	return mirrorproto.AnimatorHash(name)
}
