#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Mirror
{
    public partial interface PortTransport
    {
        ushort Port { get; set; }
    }

    public sealed partial class NetworkIdentity
    {
        static readonly Dictionary<ulong, NetworkIdentity> sceneIds = new Dictionary<ulong, NetworkIdentity>();
        static readonly Random NewIds = new Random(1);

        // An object of a scene gets a new id if it has none, or if another that is loaded has the same.
        void OnValidate()
        {
            bool duplicate = sceneIds.TryGetValue(sceneId, out NetworkIdentity holder) && holder != null && holder != this;
            if (sceneId == 0 || duplicate) sceneId = (uint)NewIds.Next(1, int.MaxValue);
            sceneIds[sceneId] = this;
        }

        // The upper half becomes the FNV-1a hash of the scene's path in lower case.
        public void SetSceneIdSceneHashPartInternal() =>
            sceneId = (uint)sceneId | (ulong)gameObject.scene.path.ToLower().Aggregate(2166136261u, (hash, c) => unchecked((hash ^ (byte)c) * 16777619)) << 32;
    }
}
