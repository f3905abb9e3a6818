package gas

import "github.com/gasmirror/gasmirror/attributes"

// Vec is a position or a direction on Unity's axes: x right, y up, z forward.
// Each coordinate of a position stays within 50,000 units of the origin.
type Vec struct {
	X, Y, Z attributes.Value
}
