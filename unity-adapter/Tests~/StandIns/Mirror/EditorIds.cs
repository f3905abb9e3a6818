#nullable disable
using System.Linq;

namespace Mirror
{
    public partial interface PortTransport
    {
        ushort Port { get; set; }
    }

    public sealed partial class NetworkIdentity
    {
        // The upper half becomes the FNV-1a hash of the scene's path in lower case.
        public void SetSceneIdSceneHashPartInternal() =>
            sceneId = (uint)sceneId | (ulong)gameObject.scene.path.ToLower().Aggregate(2166136261u, (hash, c) => unchecked((hash ^ (byte)c) * 16777619)) << 32;
    }
}
