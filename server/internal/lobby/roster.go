package lobby

import (
	"container/list"
	"time"
)

const (
	// maxLeavers bounds the players who are remembered after they left, in all rooms together.
	maxLeavers = 1 << 16
	// briefAbsence is how long a room that emptied is remembered, and how long a leaver is bound to its team and unit.
	briefAbsence = 5 * time.Minute
	expireEvery  = 10 * time.Second
)

// member is what a room knows of one player. It is seated, then a leaver, and then seated again or forgotten.
// One with no player id, or that never had an entity, is forgotten as it leaves.
type member struct {
	player string
	roster *roster
	Role
	ordered Role // by its logins; the room may have changed its role since
	played  bool // it has had an entity
	settled bool // its room has decided its role, so wishes no longer count
	carried carried
	opening int // of the room that it was last seated in

	seats  int // two for a moment, if it comes back before its room has seen it go
	leftAt time.Duration
	queued *list.Element // among the leavers
}

// roster holds a room's members. If the room closes because it is empty, the next to open under its name takes it over.
type roster struct {
	name     string
	members  map[string]*member // by player id
	room     *Room              // nil while it is closed
	private  bool               // as the room last was
	openings int
	closedAt time.Duration
}

func newRoster(name string) *roster { return &roster{name: name, members: map[string]*member{}} }

// rosters remembers the players who left, so that leaving undoes nothing. The lobby's lock guards it.
type rosters struct {
	leavers  list.List          // of *member, the longest gone first
	closed   map[string]*roster // by name; each has a member
	public   map[string]*member // by player id: where it was last seated in a public room
	expireAt time.Duration
}

func newRosters() *rosters {
	return &rosters{closed: map[string]*roster{}, public: map[string]*member{}}
}

// open ties a room to its roster. A room that brings a new one is a new match.
func (rs *rosters) open(r *Room) {
	if old := rs.closed[r.name]; old != nil && old != r.roster {
		rs.discard(old)
	}
	delete(rs.closed, r.name)
	r.roster.room, r.roster.private = r, r.policy.Private
	r.roster.openings++
}

// close keeps the roster of a room that has emptied, and discards that of one that was ended.
func (rs *rosters) close(r *Room, ended bool, now time.Duration) {
	ro := r.roster
	ro.room, ro.closedAt = nil, now
	if ended {
		rs.discard(ro)
	} else if len(ro.members) > 0 {
		rs.closed[ro.name] = ro
	}
}

// expire discards the rosters of the rooms that have stayed closed.
func (rs *rosters) expire(now time.Duration) {
	if now < rs.expireAt {
		return
	}
	rs.expireAt = now + expireEvery
	for _, ro := range rs.closed {
		if now-ro.closedAt >= briefAbsence {
			rs.discard(ro)
		}
	}
}

// lastPublic returns the roster of the last public room that a player was in, or nil.
func (rs *rosters) lastPublic(player string) *roster {
	if m := rs.public[player]; m != nil {
		return m.roster
	}
	return nil
}

// enter returns the member for a new seat in r.
func (rs *rosters) enter(r *Room, player string) *member {
	m := r.roster.members[player]
	if m == nil {
		m = &member{player: player, roster: r.roster}
	}
	rs.dequeue(m)
	m.seats++
	m.opening = r.roster.openings
	if player != "" {
		r.roster.members[player] = m
		if !r.policy.Private {
			rs.public[player] = m
		}
	}
	return m
}

// leave takes in that one of m's seats is free.
func (rs *rosters) leave(m *member, now time.Duration) {
	m.seats--
	switch listed := m.roster.members[m.player] == m; {
	case m.seats > 0 || !listed:
	case !m.played:
		rs.forget(m)
	default:
		m.leftAt, m.queued = now, rs.leavers.PushBack(m)
		if rs.leavers.Len() > maxLeavers {
			rs.forget(rs.leavers.Front().Value.(*member))
		}
	}
}

func (rs *rosters) discard(ro *roster) {
	for _, m := range ro.members {
		rs.forget(m)
	}
}

func (rs *rosters) forget(m *member) {
	rs.dequeue(m)
	if rs.public[m.player] == m {
		delete(rs.public, m.player)
	}
	ro := m.roster
	delete(ro.members, m.player)
	if len(ro.members) == 0 && rs.closed[ro.name] == ro {
		delete(rs.closed, ro.name)
	}
}

func (rs *rosters) dequeue(m *member) {
	if m.queued != nil {
		rs.leavers.Remove(m.queued)
		m.queued = nil
	}
}
