// Package mirrorproto reads and writes the wire format of Unity's Mirror
// library: encodings, ids, built-in messages and batches. It also defines the
// contract that the transports in its subpackages meet.
//
// A game seldom needs more than [Vector3], [Quaternion] and [Version], and
// [Writer] and [Reader] for a codec of its own. The rest is for those who write
// a transport, or a peer that speaks Mirror by itself.
//
// A transport packet holds one batch, a batch holds messages, and a message is
// an id followed by its fields. Mirror's generated serializers encode C# types
// as follows; the names are methods of both [Writer] and [Reader].
//
//	int, long                 VarInt32, VarInt
//	uint, ulong               VarUint32, VarUint
//	byte, sbyte, bool         Uint8, Uint8, Bool
//	short, ushort, char       Uint16
//	enum                      as its underlying type
//	float, double             Float32, Float64
//	Vector3, Quaternion       Vector3, Quaternion
//	Vector2, Vector4, Color   a Float32 per component
//	Color32                   a Uint8 per component
//	Vector2Int, Vector3Int    a Uint32 per component
//	string                    Text
//	byte[], ArraySegment      Blob
//	Guid                      GUID
//	struct                    its public fields in order
//	T[], List<T>              WriteList, ReadList
//	T?, class                 WriteOptional, ReadOptional
//	NetworkIdentity           its netId as Uint32; 0 is null
//	NetworkBehaviour          Behaviour
//
// Fixed-width signed numbers are the two's complement conversion of the
// unsigned ones. The value inside int?, uint? and long? is fixed-width, and so
// is whatever hand-written C# sends with WriteInt, WriteUInt or WriteLong.
//
// Apart from [Conn], no type here is safe for concurrent use.
package mirrorproto
