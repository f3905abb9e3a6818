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
	// Join runs once a player's entity exists, and Leave while it still does.
	Join, Leave func(*Room, *Player)
	// Tick runs after each tick, with its events, which are valid during the call.
	Tick func(*Room, []gas.Event)
	// Think runs after each tick for every living entity of the named unit that no player owns.
	Think map[string]func(*Room, gas.AbilitySystemComponent)
	// Relevant decides, in place of distance and line of sight, whether a player
	// is sent an object with that [Object.Name]. It is asked five times a second, and must only read.
	Relevant map[string]func(*Player, *Object) bool
	// End runs last, however the room ends.
	End func(*Room)
}
