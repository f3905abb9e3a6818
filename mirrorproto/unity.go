package mirrorproto

// Unity's small value types, with their fields in the order of the wire.
type (
	// Vector2 is UnityEngine.Vector2.
	Vector2 struct{ X, Y float32 }
	// Vector4 is UnityEngine.Vector4.
	Vector4 struct{ X, Y, Z, W float32 }
	// Vector2Int is UnityEngine.Vector2Int.
	Vector2Int struct{ X, Y int32 }
	// Vector3Int is UnityEngine.Vector3Int.
	Vector3Int struct{ X, Y, Z int32 }
	// Color is UnityEngine.Color.
	Color struct{ R, G, B, A float32 }
	// Color32 is UnityEngine.Color32.
	Color32 struct{ R, G, B, A uint8 }
	// Rect is UnityEngine.Rect.
	Rect struct{ X, Y, Width, Height float32 }
	// Plane is UnityEngine.Plane.
	Plane struct {
		Normal   Vector3
		Distance float32
	}
	// Ray is UnityEngine.Ray.
	Ray struct{ Origin, Direction Vector3 }
	// Matrix4x4 is UnityEngine.Matrix4x4, column by column.
	Matrix4x4 [16]float32
)
