// This file only keeps the Unity package out of the Go module's download. It holds no Go code.
module unity-adapter
