package sim

import "github.com/gasmirror/gasmirror/internal/virtual"

// The simulator's clock and connections.
type (
	Net  = virtual.Net
	Link = virtual.Link
	Wire = virtual.Wire
	End  = virtual.End
)

func NewNet(seed uint64) *Net { return virtual.NewNet(seed) }
