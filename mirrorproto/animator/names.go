package animator

import (
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

var typeNames = [...]string{"float", "int", "bool", "trigger"}

// FindParameter returns the index of the parameter with that name and type.
func FindParameter(settings *mirrorproto.Animator, name string, want mirrorproto.ParameterType) (int, error) {
	index := slices.IndexFunc(settings.Parameters, func(p mirrorproto.AnimatorParameter) bool { return p.Name == name })
	if index < 0 {
		return 0, fmt.Errorf("the animator has no parameter %q in the manifest", name)
	}
	if has := settings.Parameters[index].Type; has != want {
		return 0, fmt.Errorf("the animator's parameter %q has the type %s, not %s", name, typeNames[has], typeNames[want])
	}
	return index, nil
}

// FindLayer returns the index of the layer with that name.
func FindLayer(settings *mirrorproto.Animator, name string) (int, error) {
	index := slices.IndexFunc(settings.Layers, func(l mirrorproto.AnimatorLayer) bool { return l.Name == name })
	if index < 0 {
		return 0, fmt.Errorf("the animator has no layer %q in the manifest", name)
	}
	return index, nil
}

// FindState returns the first state with that name, such as "Run" or "Base Layer.Run", and the index of its layer.
func FindState(settings *mirrorproto.Animator, name string) (layer int, state *mirrorproto.AnimatorState, err error) {
	for layer, l := range settings.Layers {
		for i, s := range l.States {
			if s.Name == name || l.Name+"."+s.Name == name {
				return layer, &l.States[i], nil
			}
		}
	}
	return 0, nil, fmt.Errorf("the animator has no state %q in the manifest", name)
}
