package mirrorproto

import "fmt"

// Role is what one end of a connection may do with an object. It is not on
// Mirror's wire: each end works it out from ownership.
type Role uint8

// The roles.
const (
	NoRole          Role = iota // the object does not exist at that end
	Authority                   // the server's copy, which decides
	AutonomousProxy             // the owner's copy
	SimulatedProxy              // any other client's copy
	ServerOnly                  // an object that no client is told about
)

var roleNames = [...]string{"NoRole", "Authority", "AutonomousProxy", "SimulatedProxy", "ServerOnly"}

// String returns the constant's name.
func (r Role) String() string {
	if int(r) >= len(roleNames) {
		return fmt.Sprintf("Role(%d)", uint8(r))
	}
	return roleNames[r]
}
