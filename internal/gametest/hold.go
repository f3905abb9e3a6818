package gametest

import "github.com/google/uuid"

// release lets go of a hold: at a target, or else as it was last aimed.
func (r *runner) release(a arguments) error {
	if len(a.words) == 2 {
		return r.stop(a)
	}
	target, err := r.aim(&a)
	if err != nil {
		return err
	}
	if a.client == nil {
		return r.order(r.world.Release(a.entities[0], a.words[1], target))
	}
	return r.ask(a.client, func() (uuid.UUID, error) { return a.client.Release(a.words[1], target) })
}

func (r *runner) cancel(a arguments) error {
	if a.client == nil {
		return r.order(r.world.Cancel(a.entities[0], a.words[1]))
	}
	return r.ask(a.client, func() (uuid.UUID, error) { return a.client.Cancel(a.words[1]) })
}
