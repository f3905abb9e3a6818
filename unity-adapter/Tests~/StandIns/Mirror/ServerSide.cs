#nullable disable
using System;
using UnityEngine;

// What runs only on a server of Mirror's own. Nothing here calls it: the exporter only looks for it.
namespace Mirror
{
    [AttributeUsage(AttributeTargets.Method)]
    public partial class ServerAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method)]
    public partial class ServerCallbackAttribute : Attribute { }

    public abstract partial class InterestManagementBase : MonoBehaviour { }

    public abstract partial class InterestManagement : InterestManagementBase { }

    public abstract partial class NetworkBehaviour
    {
        public virtual void OnStartServer() { }
    }

    public partial class NetworkManager
    {
        public virtual void OnStartServer() { }
        public virtual void OnServerSceneChanged(string sceneName) { }
    }
}
