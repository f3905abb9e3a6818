package mirrorproto

import "fmt"

// The ids of Mirror's built-in messages, the same in every Version.
const (
	IDReady               uint16 = 43708
	IDAddPlayer           uint16 = 49414
	IDNotReady            uint16 = 43378
	IDScene               uint16 = 3552
	IDTimeSnapshot        uint16 = 57097
	IDPing                uint16 = 17487
	IDPong                uint16 = 27095
	IDObjectSpawnStarted  uint16 = 12504
	IDObjectSpawnFinished uint16 = 43444
	IDSpawn               uint16 = 34916
	IDChangeOwner         uint16 = 4267
	IDObjectDestroy       uint16 = 44385
	IDObjectHide          uint16 = 32753
	IDEntityState         uint16 = 12339
	IDUnreliableBaseline  uint16 = 18275
	IDUnreliableDelta     uint16 = 13817
	IDCommand             uint16 = 39124
	IDRPC                 uint16 = 40238
)

// Message is a built-in message or one of a game's own.
//
// A pointer to a built-in one also has Decode(body []byte) error, which sets
// every field and, like Mirror, ignores trailing bytes.
type Message interface {
	// ID returns the id of the message's type; see MessageID.
	ID() uint16
	// Encode appends the body, without the id, to w.
	Encode(w *Writer)
}

// noBody is a message with no fields.
type noBody struct{}

// Encode writes nothing.
func (noBody) Encode(*Writer) {}

// Decode accepts any body.
func (*noBody) Decode([]byte) error { return nil }

func decodeError(name string, r *Reader) error {
	if r.err != nil {
		return fmt.Errorf("malformed %s message: %w", name, r.err)
	}
	return nil
}
