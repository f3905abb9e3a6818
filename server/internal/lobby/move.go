package lobby

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/server/auth"
)

// Move closes a seat, and gives its player one in the room with that name, or for "" in any other public one.
// A room that is not open is opened. It is sent the arrival, with its new seat. If Move fails, nothing has changed.
func (st *Seat) Move(name string, content uint64, a Arrival) error {
	defer st.lock()()
	l := st.room.lobby
	if st.latest != a.Session || st.closed {
		return errors.New("the player is connecting again, or has gone")
	}
	wishes := wire.Hello{Room: name, Content: content}
	r, err := l.destination(st, &wishes)
	if err != nil {
		return err
	}
	role, err := r.roleOnArrival(st.member.Role, wishes)
	if err != nil {
		return err
	}
	a.Seat = l.addSeat(r, st.source, st.member.player, role)
	a.Seat.latest = a.Session
	a.Seat.member.ordered = st.member.ordered
	a.Seat.member.carried = carried{} // from an earlier stay
	l.tokens.Move(st, a.Seat)
	st.close()
	st.moved = true
	r.Admit(a)
	return nil
}

func (l *Lobby) destination(from *Seat, wishes *wire.Hello) (*Room, error) {
	if l.Draining() {
		return nil, ErrDraining
	}
	if wishes.Room == "" {
		return l.placeAnywhere(auth.Identity{}, wishes, from.room)
	}
	switch r := l.find(wishes.Room); {
	case r == nil:
		return l.prepareAgain(wishes.Room, Policy{Private: true})
	case r == from.room:
		return nil, fmt.Errorf("the player is in room %q already", r.name)
	case r.full():
		return nil, r.errFull()
	case r.shutsOut(from.member.player):
		return nil, r.errShut()
	default:
		return r, nil
	}
}

// roleOnArrival keeps a player's unit and team, as far as the room allows them.
func (r *Room) roleOnArrival(had Role, wishes wire.Hello) (Role, error) {
	if slices.Contains(r.Game().Players, had.Unit) {
		wishes.Unit = had.Unit
	}
	if slices.Contains(r.Game().PlayerTeams, had.Team) && r.hasPlace(had.Team, nil) {
		wishes.Team = had.Team
	}
	return r.roleFor(nil, auth.Identity{}, &wishes)
}
