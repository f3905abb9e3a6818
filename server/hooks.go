package server

import "github.com/gasmirror/gasmirror/gas"

// Hooks are a game's Go code around the ability system. Any may be nil.
//
// They run on the room's goroutine, between ticks, and so must not block. What
// they ask of [Room.World] happens in the next tick. Rooms run at the same
// time: keep a room's own state in [Room.Data]. A panic ends that room only.
type Hooks struct {
	// Start runs before the room's first tick.
	Start func(*Room)
	// Spawn runs for each new object, before any client is sent it.
	Spawn func(*Room, *Object)
	// Enter runs when a client comes into the room, before any other hook or handler hears of it, and Exit last.
	Enter, Exit func(*Room, *Player)
	// Ready runs when a client has loaded the room's main scene, and again after each change of that.
	Ready func(*Room, *Player)
	// AddPlayer runs when a ready client with no player asks for one. The default is p.SetUnit(p.Unit()).
	AddPlayer func(*Room, *Player)
	// Join runs once a client has a player, and Leave as it loses it, while that still exists. Neither runs for a replacement.
	Join, Leave func(*Room, *Player)
	// Reset runs as a match resets the room, for a round or for the next match. The reset is queued by then:
	// queue again what Start and Join gave the world and the players.
	Reset func(*Room)
	// Tick runs after each tick, with its events, which are valid during the call.
	Tick func(*Room, []gas.Event)
	// Think runs after each tick for every living entity of the named unit that no player owns.
	// The unit's brain, if it has one, starts paused: see [Room.Brain].
	Think map[string]func(*Room, gas.AbilitySystemComponent)
	// Relevant decides, in place of distance and line of sight, whether a player
	// is sent an object with that [Object.Name]. It is asked five times a second, and must only read.
	Relevant map[string]func(*Player, *Object) bool
	// End runs last, however the room ends.
	End func(*Room)
}
