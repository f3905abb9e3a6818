package gas

// Spawn describes a new entity.
type Spawn struct {
	Unit     string
	Team     string // empty is no team: an enemy of everyone else
	Position Vec    // also where it respawns
	Facing   Vec    // zero faces +z
}
