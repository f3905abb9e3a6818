#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using GasMirror.Core;
using Mirror;
using UnityEngine;

namespace GasMirror
{
    /// <summary>What a prefab or scene object is like in this project, for the exporter and to compare with the server's layout.</summary>
    internal sealed class PrefabDescription
    {
        const string AbilityComponent = "GasMirror.AbilitySystemComponentMirror";

        PrefabDescription(NetworkIdentity identity)
        {
            Name = identity.name;
            SceneID = identity.sceneId;
            AssetID = SceneID == 0 ? identity.assetId : 0;
            // The call by which NetworkIdentity numbers its components.
            foreach (NetworkBehaviour behaviour in identity.GetComponentsInChildren<NetworkBehaviour>(true))
                Components.Add(new ComponentDescription(behaviour, identity.transform));
        }

        public string Name { get; }

        public uint AssetID { get; }

        public ulong SceneID { get; }

        public List<ComponentDescription> Components { get; } = new List<ComponentDescription>();

        public static PrefabDescription Of(NetworkIdentity identity) => new PrefabDescription(identity);

        /// <summary>
        /// Compares the classes, registered prefabs and loaded scene objects with the server's. One that is
        /// missing here is no difference: a spawn handler or a later scene may supply it, and the content hash covers those.
        /// If the exports are known to differ, it also names what would otherwise be harmless.
        /// </summary>
        public static string? FirstDifference(ServerLayout layout, bool stale)
        {
            if (ClassCheck.FirstDifference(layout.Classes) is string change) return change;
            var server = new Dictionary<(uint, ulong), PrefabLayout>();
            foreach (PrefabLayout prefab in layout) server[(prefab.AssetID, prefab.SceneID)] = prefab;
            string? harmless = null;
            foreach (PrefabDescription ours in Loaded())
            {
                server.TryGetValue((ours.AssetID, ours.SceneID), out PrefabLayout? theirs);
                if (theirs != null && ours.Difference(theirs) is string difference) return difference;
                harmless ??= theirs == null ? ours.Say("is not known to the server") : ours.HarmlessDifference(theirs);
            }
            return stale ? harmless : null;
        }

        /// <summary>Returns the first difference that matters on the wire, as a sentence, or null.</summary>
        public string? Difference(PrefabLayout server)
        {
            for (int i = 0; i < Math.Max(Components.Count, server.Components.Count); i++)
            {
                string? difference =
                    i >= Components.Count ? Missing(server.Components[i]) :
                    i >= server.Components.Count ? Extra(Components[i], server) :
                    Compare(i, Components[i], server.Components[i]);
                if (difference != null) return Say(difference);
            }
            return null;
        }

        static IEnumerable<PrefabDescription> Loaded()
        {
            foreach (GameObject prefab in NetworkClient.prefabs.Values)
                if (prefab != null) yield return Of(prefab.GetComponent<NetworkIdentity>());
            foreach (NetworkIdentity identity in Resources.FindObjectsOfTypeAll<NetworkIdentity>())
                if (identity.sceneId != 0 && !identity.serverOnly) yield return Of(identity);
        }

        string? HarmlessDifference(PrefabLayout server)
        {
            int shared = Math.Min(Components.Count, server.Components.Count);
            if (shared < Components.Count) return Say(Unknown(Components[shared]));
            if (shared < server.Components.Count) return Say(Lacking(server.Components[shared]));
            for (int i = 0; i < shared; i++)
            {
                (ComponentDescription ours, ComponentLayout theirs) = (Components[i], server.Components[i]);
                string? setting =
                    Setting("the class", Dotted(ours.Type), Dotted(theirs.Type)) ??
                    Setting("Sync Mode", ours.OwnerOnly ? "Owner" : "Observers", theirs.OwnerOnly ? "Owner" : "Observers") ??
                    (theirs.Transform is { Bare: false } && ours.Transform != null ? Setting("Sync Interval", (float)ours.Transform.Interval, (float)theirs.Transform.Interval) : null);
                if (setting != null) return Say(Differing(ours, setting));
            }
            return null;
        }

        string Say(string difference) => $"The {(SceneID != 0 ? "scene object" : "prefab")} {Name} {difference}.";

        static string Lacking(ComponentLayout theirs) => $"lacks the component {theirs.Type}, which the server expects";

        static string Unknown(ComponentDescription ours) => $"has the component {ours.Type}, which the server does not know of";

        static string Differing(ComponentDescription ours, string setting) => $"differs in its component {ours.Type}: {setting}";

        static string? Missing(ComponentLayout theirs) => theirs.Type == AbilityComponent ? null : Lacking(theirs);

        // A component past the end of the server's list gets nothing, which harms only one that sends or should move the object.
        static string? Extra(ComponentDescription ours, PrefabLayout server) =>
            ours.Type != AbilityComponent && (ours.FromOwner || ours.MovesObject && server.Components.Count > 0) ? Unknown(ours) : null;

        static string? Compare(int index, ComponentDescription ours, ComponentLayout theirs)
        {
            // Transforms of one kind speak alike, whatever their class.
            bool alike = ours.Transform != null && theirs.Transform != null
                ? ours.Transform.Unreliable == theirs.Transform.Unreliable && ours.Transform.Hybrid == theirs.Transform.Hybrid
                : Dotted(ours.Type) == Dotted(theirs.Type);
            if (!alike) return $"has {ours.Type} as its networked component {index + 1}, where the server expects {theirs.Type}";
            if (ours.Type == AbilityComponent) return null;
            if (ours.Behaviour is NetworkAnimator) return null; // only the content hash covers its direction
            // An older manifest has no settings for a child, which then gets no state.
            bool silentChild = theirs.Transform is { Bare: true } && !theirs.FromOwner && !ours.FromOwner && !ours.MovesObject;
            if (silentChild) return null;
            string? setting =
                Setting("Sync Direction", Direction(ours.FromOwner), Direction(theirs.FromOwner)) ??
                Setting("Target", ours.MovesObject ? "the object itself" : "a child", theirs.Transform is { Child: false } ? "the object itself" : "a child") ??
                (ours.Transform != null && theirs.Transform != null ? Compare(ours.Transform, theirs.Transform) : null);
            return setting == null ? null : Differing(ours, setting);
        }

        // Only the content hash covers a hybrid transform's precisions.
        static string? Compare(TransformLayout ours, TransformLayout theirs) =>
            (ours.Child ? Setting("Coordinate Space", ours.World ? "World" : "Local", theirs.World ? "World" : "Local") : null) ??
            Setting("Sync Position", ours.Position, theirs.Position) ??
            Setting("Sync Rotation", ours.Rotation, theirs.Rotation) ??
            Setting("Sync Scale", ours.Scale, theirs.Scale) ??
            (ours.Rotation ? Setting("Compress Rotation", ours.CompressRotation, theirs.CompressRotation) : null) ??
            (ours.Position && !ours.Unreliable && !ours.Hybrid ? Setting("Position Precision", ours.PositionPrecision, theirs.PositionPrecision) : null) ??
            (ours.Scale && !ours.Unreliable && !ours.Hybrid ? Setting("Scale Precision", ours.ScalePrecision, theirs.ScalePrecision) : null);

        static string? Setting(string name, bool ours, bool theirs) => Setting(name, ours ? "on" : "off", theirs ? "on" : "off");

        static string? Setting(string name, float ours, float theirs) =>
            Setting(name, ours.ToString("G5", CultureInfo.InvariantCulture), theirs.ToString("G5", CultureInfo.InvariantCulture));

        static string? Setting(string name, string ours, string theirs) => ours == theirs ? null : $"{name} is {ours} here and {theirs} on the server";

        static string Direction(bool fromOwner) => fromOwner ? "Client To Server" : "Server To Client";

        // A manifest may write a nested class with any of the three marks.
        static string Dotted(string type) => type.Replace('+', '.').Replace('/', '.');
    }
}
