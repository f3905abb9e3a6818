#nullable enable
using Mirror;
using UnityEngine;

namespace GasMirror.Arena
{
    /// <summary>Connects at the start, and again on Enter. This is stock Mirror: the adapter follows, and reconnects, by itself.</summary>
    [RequireComponent(typeof(NetworkManager))]
    public sealed class ArenaConnection : MonoBehaviour
    {
        void Start() => Connect();

        void Update()
        {
            if (GasMirrorClient.Instance.Status == ClientStatus.Offline && !NetworkClient.active && ArenaInput.Read().Connect) Connect();
        }

        void Connect() => GetComponent<NetworkManager>().StartClient();
    }
}
