package mirrorproto

// SceneOperation says what a Scene message does.
type SceneOperation uint8

// The scene operations.
const (
	SceneReplace SceneOperation = iota
	SceneAdd
	SceneUnload
)

// Ready tells the server that the client can take spawns.
type Ready struct{ noBody }

// ID returns IDReady.
func (Ready) ID() uint16 { return IDReady }

// AddPlayer asks the server for a player object.
type AddPlayer struct{ noBody }

// ID returns IDAddPlayer.
func (AddPlayer) ID() uint16 { return IDAddPlayer }

// NotReady tells a client that it is no longer ready, as before a scene change.
type NotReady struct{ noBody }

// ID returns IDNotReady.
func (NotReady) ID() uint16 { return IDNotReady }

// Scene tells a client to load or unload a scene.
type Scene struct {
	Name           string
	Operation      SceneOperation
	CustomHandling bool // the game loads the scene, not Mirror
}

// ID returns IDScene.
func (Scene) ID() uint16 { return IDScene }

// Encode writes the body.
func (m Scene) Encode(w *Writer) {
	w.Text(m.Name)
	w.Uint8(uint8(m.Operation))
	w.Bool(m.CustomHandling)
}

// Decode reads the body.
func (m *Scene) Decode(body []byte) error {
	r := NewReader(body)
	m.Name = r.Text()
	m.Operation = SceneOperation(r.Uint8())
	m.CustomHandling = r.Bool()
	return decodeError("Scene", r)
}

// TimeSnapshot drives the receiver's interpolation clock. Both sides send it.
type TimeSnapshot struct {
	ScaledTime float64 // seconds; the batch's timestamp unless the game scales time
	// Empty selects the form with no body, which clients before v96.11.0 send.
	// A server must not set it: newer clients disconnect, and older ones accept both.
	Empty bool
}

// ID returns IDTimeSnapshot.
func (TimeSnapshot) ID() uint16 { return IDTimeSnapshot }

// Encode writes the body.
func (m TimeSnapshot) Encode(w *Writer) {
	if !m.Empty {
		w.Float64(m.ScaledTime)
	}
}

// Decode reads the body.
func (m *TimeSnapshot) Decode(body []byte) error {
	*m = TimeSnapshot{Empty: len(body) == 0}
	if m.Empty {
		return nil
	}
	r := NewReader(body)
	m.ScaledTime = r.Float64()
	return decodeError("TimeSnapshot", r)
}

// Ping is Mirror's NetworkPingMessage. Both sides send it.
type Ping struct {
	LocalTime     float64 // the sender's clock, in seconds
	PredictedTime float64 // 0 from a server
}

// ID returns IDPing.
func (Ping) ID() uint16 { return IDPing }

// Encode writes the body.
func (m Ping) Encode(w *Writer) {
	w.Float64(m.LocalTime)
	w.Float64(m.PredictedTime)
}

// Decode reads the body.
func (m *Ping) Decode(body []byte) error {
	r := NewReader(body)
	m.LocalTime = r.Float64()
	m.PredictedTime = r.Float64()
	return decodeError("Ping", r)
}

// Pong is Mirror's NetworkPongMessage, the answer to a Ping.
type Pong struct {
	LocalTime       float64 // echoed from the Ping
	ErrorUnadjusted float64 // now - Ping.LocalTime; 0 from a client
	ErrorAdjusted   float64 // now - Ping.PredictedTime; 0 from a client
}

// ID returns IDPong.
func (Pong) ID() uint16 { return IDPong }

// Encode writes the body.
func (m Pong) Encode(w *Writer) {
	w.Float64(m.LocalTime)
	w.Float64(m.ErrorUnadjusted)
	w.Float64(m.ErrorAdjusted)
}

// Decode reads the body.
func (m *Pong) Decode(body []byte) error {
	r := NewReader(body)
	m.LocalTime = r.Float64()
	m.ErrorUnadjusted = r.Float64()
	m.ErrorAdjusted = r.Float64()
	return decodeError("Pong", r)
}
