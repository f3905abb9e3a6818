package cause

import "github.com/gasmirror/gasmirror/internal/engine/core"

// Requests knows what each verdict of a tick answers, which its event does not say.
type Requests struct {
	open    map[core.Activation]*core.Request
	current []core.Request
	waiting []core.Request // at the end of the tick
}

// Learn must see every tick, with the world after it.
func (r *Requests) Learn(w *core.World, inputs []core.Input) {
	r.current, r.waiting = r.waiting, r.current[:0]
	for i := range inputs {
		if inputs[i].Kind == core.InputRequest {
			r.current = append(r.current, inputs[i].Request)
		}
	}
	for _, e := range w.Entities {
		r.waiting = append(r.waiting, e.Private.Queue...)
		if e.Private.BufferedUntil != 0 {
			r.waiting = append(r.waiting, e.Private.Buffered)
		}
	}
	r.open = nil
}

// Of returns nil for an activation that nobody asked for, such as a triggered one.
func (r *Requests) Of(a core.Activation) *core.Request {
	if r.open == nil {
		r.open = make(map[core.Activation]*core.Request, len(r.current))
		for i := len(r.current) - 1; i >= 0; i-- { // the first of a repeated request counts
			r.open[r.current[i].Activation] = &r.current[i]
		}
	}
	return r.open[a]
}

// IsVerdict reports whether an event answers a request.
func IsVerdict(ev *core.Event) bool { return ev.Kind == core.Accepted || ev.Kind == core.Refused }
