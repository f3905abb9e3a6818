#nullable enable
using Mirror;
using Mirror.RemoteCalls;
using UnityEngine;

namespace GasMirror
{
    /// <summary>
    /// Finds out which Mirror this is from what it does. A build has no version.txt,
    /// and stripping may remove any member that only reflection would ask for.
    /// </summary>
    internal static class MirrorRelease
    {
        public const string Oldest = "v94.12.1";

        const string TransformCalls = "System.Void Mirror.NetworkTransformBase::";

        /// <summary>Returns the first release with this Mirror's traits, or null if that is before the oldest. Call it once Mirror's client has started.</summary>
        public static string? Find()
        {
            if (!PacksOwnerFlags()) return null;
            if (SendsScaledTime()) return "v96.11.0";
            var asleep = new GameObject(nameof(MirrorRelease)) { hideFlags = HideFlags.HideAndDontSave };
            asleep.SetActive(false);
            string release = FindWithProbes(asleep);
            Object.DestroyImmediate(asleep);
            return release;
        }

        static string FindWithProbes(GameObject holder)
        {
            // This also runs the static constructor that registers a transform's remote calls.
            TransformProbe reliable = holder.AddComponent<TransformProbe>();
            if (FoldsCallIds()) return "v96.9.21";
            if (reliable.ResetsToPosition()) return "v96.9.13";
            if (reliable.TeleportKeepsBaseline()) return "v96.7.1";
            if (!HasHybridMessages()) return Oldest;
            return holder.AddComponent<HybridProbe>().WritesInitialRotation() ? "v96.3.1" : "v96.2.0";
        }

        // One byte of netId, and one of flags where there were two.
        static bool PacksOwnerFlags() => SizeOf<ChangeOwnerMessage>() == 2;

        static bool SendsScaledTime() => SizeOf<TimeSnapshotMessage>() > 0;

        // Two, since one of the game's calls may have a folded id by chance.
        static bool FoldsCallIds() => HasFoldedId("RpcResetState()") && HasFoldedId("RpcTeleport(UnityEngine.Vector3)");

        static bool HasFoldedId(string call) => RemoteProcedureCalls.GetDelegate((TransformCalls + call).GetStableHashCode16()) != null;

        static bool HasHybridMessages()
        {
            const string name = "Mirror.EntityStateMessageUnreliableBaseline";
            return NetworkMessages.Lookup.TryGetValue(name.GetStableHashCode16(), out System.Type handled) && handled.FullName == name;
        }

        static int SizeOf<T>() where T : struct, NetworkMessage
        {
            var writer = new NetworkWriter();
            writer.Write(default(T));
            return writer.Position;
        }
    }
}
