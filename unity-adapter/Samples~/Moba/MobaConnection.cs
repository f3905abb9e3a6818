#nullable enable
using Mirror;
using UnityEngine;

namespace GasMirror.Moba
{
    /// <summary>Connects at the start, and again on Enter. Tab leaves, and returns as the next hero.</summary>
    [RequireComponent(typeof(NetworkManager))]
    public sealed class MobaConnection : MonoBehaviour
    {
        static readonly string[] Heroes = { "Warden", "Pyromancer", "Reaver", "Oracle" };

        int hero;
        bool wanted = true;

        void Update()
        {
            GasMirrorClient client = GasMirrorClient.Instance;
            MobaInput input = MobaInput.Read();
            if (input.NextHero)
            {
                hero = (hero + 1) % Heroes.Length;
                client.Leave();
            }
            bool offline = client.Status == ClientStatus.Offline && !NetworkClient.active;
            wanted |= input.NextHero || input.Connect && offline;
            if (!wanted || !offline) return;
            wanted = false;
            client.Unit = Heroes[hero];
            GetComponent<NetworkManager>().StartClient();
        }
    }
}
