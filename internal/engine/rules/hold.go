package rules

// HeldName is the caller value that carries how many seconds an ability was held. No game can give a value this name.
const HeldName = "(held)"

// Hold is the time between the press that starts an ability and the release that aims it.
type Hold struct {
	Max Program // in ticks; empty if the ability is not held
	Min Tick    // an earlier release takes effect only then
	// Waits says that at Max it is kept until it is released. Otherwise it then releases itself.
	Waits bool
}

func (a *Ability) Holds() bool { return len(a.Hold.Max) > 0 }

// addHold begins a plan with the phases that a release ends.
func (p *Plan) addHold(h *Hold) {
	p.Add(Phase{Name: "hold", Holds: true, Length: h.Max, MinLength: 1, Rechecks: true})
	if h.Waits {
		p.Add(Phase{Name: "hold", Holds: true, Open: true, Rechecks: true})
	}
}
