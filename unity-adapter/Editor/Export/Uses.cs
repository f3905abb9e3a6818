#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Mirror;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>
    /// What the project uses that the server lacks, and where. These are only facts: <c>gasmirror check</c> has
    /// the advice for each feature's name, in server/host/uses.go.
    /// </summary>
    internal sealed class Uses
    {
        /// <summary>The components that count wherever they are, with their subclasses.</summary>
        private static readonly Dictionary<string, string> FeatureOfClass = new Dictionary<string, string>
        {
            ["Mirror.InterestManagementBase"] = "interestManagement",
            ["Mirror.NetworkRoomManager"] = "roomManager",
            ["Mirror.Discovery.NetworkDiscoveryBase`2"] = "discovery",
            ["Mirror.PredictedRigidbody"] = "predictedRigidbody",
            ["Mirror.LagCompensator"] = "lagCompensation",
            ["Mirror.HistoryCollider"] = "lagCompensation",
            ["Mirror.PhysicsSimulator"] = "sceneInstances",
            ["Mirror.Examples.Common.PhysicsSimulator"] = "sceneInstances", // where older releases have it
            ["Mirror.RemoteStatistics"] = "remoteStatistics",
        };

        private static readonly Regex ServerCallback = new Regex("^On(Room)?(Start|Stop)?Server|^(ServerChangeScene|GetStartPosition|ReadyStatusChanged)$");

        private readonly SortedDictionary<string, SortedSet<string>> places = new SortedDictionary<string, SortedSet<string>>(StringComparer.Ordinal);
        private readonly HashSet<Type> classes = new HashSet<Type>();

        public IEnumerable<string> Lines => places.Select(use =>
        {
            var entries = new List<string> { $"where: [{string.Join(", ", use.Value.Take(Report.MostListed).Select(Yaml.Text))}]" };
            if (use.Value.Count > Report.MostListed) entries.Add("more: " + Yaml.Number(use.Value.Count - Report.MostListed));
            return $"{use.Key}: {Yaml.Map(entries)}";
        });

        public void Add(string feature, string place)
        {
            if (!places.TryGetValue(feature, out SortedSet<string> known)) places[feature] = known = new SortedSet<string>(StringComparer.Ordinal);
            known.Add(Yaml.Excerpt(place));
        }

        public void AddManager(NetworkManager manager)
        {
            Transport transport = manager.transport != null ? manager.transport : manager.GetComponent<Transport>();
            AddTransport(transport, encrypted: false, new HashSet<Component>());
            AddAuthenticator(manager.authenticator, new HashSet<Component>());
            AddMethods("managerCallbacks", manager.GetType(), IsServerCallback);
        }

        /// <summary>Adds the scripts of a scene or a prefab.</summary>
        public void AddScripts(IEnumerable<MonoBehaviour> scripts)
        {
            foreach (MonoBehaviour script in scripts.Where(script => script != null && classes.Add(script.GetType())))
            {
                Type type = script.GetType();
                if (script is NetworkAnimator && ClassMembers.Lineage(type).Any(ClassMembers.AddsState)) Add("animatorWithState", type.Name);
                if (ClassMembers.IsTransform(type) && ClassMembers.Lineage(type).Any(ClassMembers.AddsState)) Add("transformWithState", type.Name);
                foreach (string name in Reflect.ClassNames(type).Where(FeatureOfClass.ContainsKey)) Add(FeatureOfClass[name], type.Name);
                bool networked = typeof(NetworkBehaviour).IsAssignableFrom(type);
                AddMethods("serverMethods", type, method => IsServerOnly(method) || networked && IsServerCallback(method));
            }
        }

        /// <summary>Adds what would have to move a networked object on the server, or make way for it.</summary>
        public void AddMovers(NetworkIdentity identity, string name)
        {
            foreach (NetworkTransformBase sync in identity.GetComponentsInChildren<NetworkTransformBase>(true))
            {
                if (sync.syncDirection != SyncDirection.ServerToClient) continue;
                Transform moved = sync.target != null ? sync.target : sync.transform;
                foreach (Component component in moved.GetComponents<Component>().Where(component => component != null))
                {
                    if (Reflect.Is(component, "UnityEngine.AI.NavMeshAgent")) Add("navMeshAgent", name);
                    if (IsSimulated(component)) Add("serverPhysics", name);
                }
            }
            if (identity.GetComponentsInChildren<Behaviour>(true).Any(part => part != null && IsCarving(part))) Add("navMeshObstacle", name);
        }

        public static bool IsCarving(Component component) =>
            Reflect.Is(component, "UnityEngine.AI.NavMeshObstacle") && ((Behaviour)component).enabled && Reflect.Member(component, "carving") is true;

        public static bool IsSolid2D(Component component) =>
            Reflect.Is(component, "UnityEngine.Collider2D") && ((Behaviour)component).enabled && Reflect.Member(component, "isTrigger") is false;

        public static bool IsBody2D(Component component) => Reflect.Is(component, "UnityEngine.Rigidbody2D");

        private static bool IsSimulated(Component component) =>
            component is Rigidbody { isKinematic: false } || IsBody2D(component) && Reflect.Member(component, "bodyType")?.ToString() == "Dynamic";

        private void AddTransport(Transport? transport, bool encrypted, HashSet<Component> wrappers)
        {
            if (transport == null || wrappers.Contains(transport)) return;
            switch (Reflect.Lineage(transport.GetType()).Select(type => type.Name).FirstOrDefault(IsKnownTransport))
            {
                case "KcpTransport" or "ThreadedKcpTransport" or "TelepathyTransport":
                    break;
                case "SimpleWebTransport":
                    if (encrypted) Add("encryptionOverWeb", transport.GetType().Name);
                    break;
                case "MultiplexTransport":
                    foreach (Transport inner in Reflect.Member(transport, "transports") as Transport[] ?? Array.Empty<Transport>()) AddInner(inner, encrypted);
                    break;
                case "LatencySimulation":
                    AddInner(Reflect.Member(transport, "wrap"), encrypted);
                    break;
                case "EncryptionTransport":
                    AddInner(Reflect.Member(transport, "Inner"), true);
                    break;
                default:
                    Add("otherTransport", transport.GetType().Name);
                    break;
            }

            void AddInner(object? inner, bool innerEncrypted) => AddTransport(inner as Transport, innerEncrypted, new HashSet<Component>(wrappers) { transport });
        }

        // Edgegap's derives from KCP's, but talks to a relay.
        private static bool IsKnownTransport(string name) => name is "KcpTransport" or "ThreadedKcpTransport" or "TelepathyTransport" or
            "SimpleWebTransport" or "MultiplexTransport" or "LatencySimulation" or "EncryptionTransport" or "EdgegapKcpTransport";

        private void AddAuthenticator(NetworkAuthenticator? authenticator, HashSet<Component> visited)
        {
            if (authenticator == null || !visited.Add(authenticator)) return;
            switch (authenticator.GetType().FullName)
            {
                case "Mirror.Authenticators.BasicAuthenticator" or "Mirror.Authenticators.DeviceAuthenticator":
                    break;
                case "Mirror.Authenticators.TimeoutAuthenticator":
                    AddAuthenticator(Reflect.Member(authenticator, "authenticator") as NetworkAuthenticator, visited);
                    break;
                default:
                    Add("authenticator", authenticator.GetType().Name);
                    break;
            }
        }

        /// <summary>Adds the methods that the game itself wrote, and not Mirror or this package.</summary>
        private void AddMethods(string feature, Type type, Func<MethodInfo, bool> wanted)
        {
            foreach (Type own in Reflect.Lineage(type).TakeWhile(part => !(part.Namespace is "Mirror" or "GasMirror" or "UnityEngine")))
            {
                foreach (MethodInfo method in own.GetMethods(Reflect.Declared).Where(wanted)) Add(feature, $"{own.Name}.{method.Name}");
            }
        }

        private static bool IsServerCallback(MethodInfo method) =>
            method.GetBaseDefinition().DeclaringType.Namespace == "Mirror" && ServerCallback.IsMatch(method.Name);

        private static bool IsServerOnly(MethodInfo method) => method.IsDefined(typeof(ServerAttribute)) || method.IsDefined(typeof(ServerCallbackAttribute));
    }
}
