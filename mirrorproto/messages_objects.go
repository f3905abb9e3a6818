package mirrorproto

// SpawnFlags say what an object is to the client that receives them.
type SpawnFlags uint8

// The flags of Spawn and ChangeOwner.
const (
	FlagOwned SpawnFlags = 1 << iota
	FlagLocalPlayer
)

// ObjectSpawnStarted opens a client's first spawns. It is needed even if there are none.
type ObjectSpawnStarted struct{ noBody }

// ID returns IDObjectSpawnStarted.
func (ObjectSpawnStarted) ID() uint16 { return IDObjectSpawnStarted }

// ObjectSpawnFinished closes a client's first spawns; only then do they get their state.
type ObjectSpawnFinished struct{ noBody }

// ID returns IDObjectSpawnFinished.
func (ObjectSpawnFinished) ID() uint16 { return IDObjectSpawnFinished }

// Spawn creates an object on a client, or updates one that it has.
type Spawn struct {
	NetID    uint32
	Flags    SpawnFlags
	SceneID  uint64 // 0 for a prefab
	AssetID  uint32 // 0 for a scene object
	Position Vector3
	Rotation Quaternion
	Scale    Vector3
	// State is nil if it was read as null, as stock servers write an empty one. It is
	// never written so: some clients disconnect on that among their first spawns.
	State []byte
}

// ID returns IDSpawn.
func (Spawn) ID() uint16 { return IDSpawn }

// Encode writes the body.
func (m Spawn) Encode(w *Writer) {
	w.VarUint32(m.NetID)
	w.Uint8(uint8(m.Flags))
	w.VarUint(m.SceneID)
	w.VarUint32(m.AssetID)
	w.Vector3(m.Position)
	w.Quaternion(m.Rotation)
	w.Vector3(m.Scale)
	w.Blob(m.State)
}

// Decode reads the body. State is a view of it.
func (m *Spawn) Decode(body []byte) error {
	r := NewReader(body)
	m.NetID = r.VarUint32()
	m.Flags = SpawnFlags(r.Uint8())
	m.SceneID = r.VarUint()
	m.AssetID = r.VarUint32()
	m.Position = r.Vector3()
	m.Rotation = r.Quaternion()
	m.Scale = r.Vector3()
	m.State = r.Blob()
	return decodeError("Spawn", r)
}

// ChangeOwner tells a client that it gained or lost an object.
type ChangeOwner struct {
	NetID uint32
	Flags SpawnFlags
}

// ID returns IDChangeOwner.
func (ChangeOwner) ID() uint16 { return IDChangeOwner }

// Encode writes the body.
func (m ChangeOwner) Encode(w *Writer) {
	w.VarUint32(m.NetID)
	w.Uint8(uint8(m.Flags))
}

// Decode reads the body.
func (m *ChangeOwner) Decode(body []byte) error {
	r := NewReader(body)
	m.NetID = r.VarUint32()
	m.Flags = SpawnFlags(r.Uint8())
	return decodeError("ChangeOwner", r)
}

// ObjectDestroy removes an object that no longer exists from a client.
type ObjectDestroy struct {
	NetID uint32
}

// ID returns IDObjectDestroy.
func (ObjectDestroy) ID() uint16 { return IDObjectDestroy }

// Encode writes the body.
func (m ObjectDestroy) Encode(w *Writer) {
	w.VarUint32(m.NetID)
}

// Decode reads the body.
func (m *ObjectDestroy) Decode(body []byte) error { return m.decodeAs("ObjectDestroy", body) }

func (m *ObjectDestroy) decodeAs(name string, body []byte) error {
	r := NewReader(body)
	m.NetID = r.VarUint32()
	return decodeError(name, r)
}

// ObjectHide removes an object that went out of view from a client.
type ObjectHide ObjectDestroy

// ID returns IDObjectHide.
func (ObjectHide) ID() uint16 { return IDObjectHide }

// Encode writes the body.
func (m ObjectHide) Encode(w *Writer) { ObjectDestroy(m).Encode(w) }

// Decode reads the body.
func (m *ObjectHide) Decode(body []byte) error {
	return (*ObjectDestroy)(m).decodeAs("ObjectHide", body)
}

// EntityState carries an object's changed components, in either direction.
// An empty State disconnects a client.
type EntityState struct {
	NetID uint32
	State []byte
}

// ID returns IDEntityState.
func (EntityState) ID() uint16 { return IDEntityState }

// Encode writes the body.
func (m EntityState) Encode(w *Writer) {
	w.VarUint32(m.NetID)
	w.Blob(m.State)
}

// Decode reads the body. State is a view of it.
func (m *EntityState) Decode(body []byte) error {
	r := NewReader(body)
	m.NetID = r.VarUint32()
	m.State = r.Blob()
	return decodeError("EntityState", r)
}

// UnreliableBaseline is Mirror's EntityStateMessageUnreliableBaseline: the full
// state of an object's Hybrid components.
type UnreliableBaseline struct {
	BaselineTick uint8
	NetID        uint32
	State        []byte
}

// ID returns IDUnreliableBaseline.
func (UnreliableBaseline) ID() uint16 { return IDUnreliableBaseline }

// Encode writes the body.
func (m UnreliableBaseline) Encode(w *Writer) {
	w.Uint8(m.BaselineTick)
	w.VarUint32(m.NetID)
	w.Blob(m.State)
}

// Decode reads the body. State is a view of it.
func (m *UnreliableBaseline) Decode(body []byte) error { return m.decodeAs("UnreliableBaseline", body) }

func (m *UnreliableBaseline) decodeAs(name string, body []byte) error {
	r := NewReader(body)
	m.BaselineTick = r.Uint8()
	m.NetID = r.VarUint32()
	m.State = r.Blob()
	return decodeError(name, r)
}

// UnreliableDelta is Mirror's EntityStateMessageUnreliableDelta: the changes to
// an object's Hybrid components since a baseline.
type UnreliableDelta UnreliableBaseline

// ID returns IDUnreliableDelta.
func (UnreliableDelta) ID() uint16 { return IDUnreliableDelta }

// Encode writes the body.
func (m UnreliableDelta) Encode(w *Writer) { UnreliableBaseline(m).Encode(w) }

// Decode reads the body. State is a view of it.
func (m *UnreliableDelta) Decode(body []byte) error {
	return (*UnreliableBaseline)(m).decodeAs("UnreliableDelta", body)
}

// Command is a client's call of a method on the server.
type Command struct {
	NetID     uint32
	Component uint8  // index among the object's NetworkBehaviours
	Function  uint16 // see Version.FunctionHash
	Args      []byte
}

// ID returns IDCommand.
func (Command) ID() uint16 { return IDCommand }

// Encode writes the body.
func (m Command) Encode(w *Writer) {
	w.VarUint32(m.NetID)
	w.Uint8(m.Component)
	w.Uint16(m.Function)
	w.Blob(m.Args)
}

// Decode reads the body. Args is a view of it.
func (m *Command) Decode(body []byte) error { return m.decodeAs("Command", body) }

func (m *Command) decodeAs(name string, body []byte) error {
	r := NewReader(body)
	m.NetID = r.VarUint32()
	m.Component = r.Uint8()
	m.Function = r.Uint16()
	m.Args = r.Blob()
	return decodeError(name, r)
}

// RPC is the server's call of a ClientRpc or TargetRpc on a client.
type RPC Command

// ID returns IDRPC.
func (RPC) ID() uint16 { return IDRPC }

// Encode writes the body.
func (m RPC) Encode(w *Writer) { Command(m).Encode(w) }

// Decode reads the body. Args is a view of it.
func (m *RPC) Decode(body []byte) error { return (*Command)(m).decodeAs("RPC", body) }
