package explain

import (
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// scene plays a small game, and gives the lines that one explanation must hold, in order.
type scene struct {
	name, yaml string
	play       func(*room) uuid.UUID // nil casts A
	reason     string
	want       []string
}

func playScenes(t *testing.T, scenes []scene) {
	for _, s := range scenes {
		t.Run(s.name, func(t *testing.T) {
			r := newRoom(t, s.yaml)
			var guid uuid.UUID
			if s.play == nil {
				guid = r.cast("A")
			} else {
				guid = s.play(r)
			}
			x := explained(t, r.run(150).end(), guid)
			require.Equal(t, s.reason, x.Reason, textOf(x))
			want := s.want
			walk(x.Steps, func(step *Step) {
				if len(want) > 0 && step.Text == want[0] {
					want = want[1:]
				}
			})
			if len(want) > 0 {
				t.Errorf("no step says %q in its place:\n%s", want[0], textOf(x))
			}
		})
	}
}

func lines(texts ...string) []string { return texts }

// after does something first, and then casts A.
func after(prepare func(*room)) func(*room) uuid.UUID {
	return func(r *room) uuid.UUID {
		prepare(r)
		return r.cast("A")
	}
}

// before casts A, and then does something.
func before(then func(*room)) func(*room) uuid.UUID {
	return func(r *room) uuid.UUID {
		defer then(r)
		return r.cast("A")
	}
}

func applying(target gas.EntityID, effects ...string) func(*room) {
	return func(r *room) { r.apply(target, effects...) }
}

func casting(ability string, edits ...func(*core.Request)) func(*room) {
	return func(r *room) { r.cast(ability, edits...) }
}

func with(edits ...func(*core.Request)) func(*room) uuid.UUID {
	return func(r *room) uuid.UUID { return r.cast("A", edits...) }
}

func aiming(aim core.Aim) func(*room) uuid.UUID {
	return func(r *room) uuid.UUID { return r.aim("A", aim) }
}
