#nullable disable
using UnityEngine;

// Components whose work is done on a server of Mirror's own. The exporter only looks for them.
namespace Mirror
{
    public partial class NetworkRoomManager : NetworkManager
    {
        public NetworkRoomPlayer roomPlayerPrefab;
        public string RoomScene, GameplayScene;

        public override void OnStartServer() => OnRoomStartServer();
        public virtual void OnRoomStartServer() { }
    }

    public partial class DistanceInterestManagement : InterestManagement { }

    public partial class PhysicsSimulator : MonoBehaviour { }

    public partial class PredictedRigidbody : NetworkBehaviour { }

    public partial class LagCompensator : NetworkBehaviour { }

    public partial class RemoteStatistics : NetworkBehaviour { }
}

namespace Mirror.Discovery
{
    public partial struct ServerRequest { }

    public partial struct ServerResponse { }

    public abstract partial class NetworkDiscoveryBase<Request, Response> : MonoBehaviour { }

    public partial class NetworkDiscovery : NetworkDiscoveryBase<ServerRequest, ServerResponse> { }
}

namespace Mirror.Authenticators
{
    public partial class BasicAuthenticator : NetworkAuthenticator { }

    public partial class TimeoutAuthenticator : NetworkAuthenticator
    {
        public NetworkAuthenticator authenticator;
    }
}
