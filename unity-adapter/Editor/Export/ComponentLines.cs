#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using GasMirror.Core;
using Mirror;

namespace GasMirror.Editor
{
    /// <summary>Writes a networked object's components, leaving out settings that have the game files' defaults.</summary>
    internal static class ComponentLines
    {
        private const double LongestInterval = 2;

        // The transforms that the game files know by name.
        private static readonly Regex Stock =
            new Regex(@"^Mirror\.Network(Transform(Reliable|Unreliable|Hybrid)|Rigidbody((Reliable|Unreliable)(2D)?|HybridCORE))\z");

        public static IEnumerable<string> Of(NetworkIdentity identity)
        {
            // The same description that a client compares with the server's.
            List<ComponentDescription> components = PrefabDescription.Of(identity).Components;
            components.ForEach(ReleaseSettings.Complete);
            List<string> movers = components.Where(c => c.MovesObject).Select(c => c.Type).ToList();
            if (movers.Count > 1)
            {
                throw new ExportException($"{identity.name}: both {movers[0]} and {movers[1]} move the object itself. Remove one, or give it a child as its Target.");
            }
            foreach (ComponentDescription component in components)
            {
                var entries = new List<string> { "type: " + Yaml.Text(component.Type) };
                if (component.FromOwner) entries.Add("syncDirection: clientToServer");
                else if (component.Transform != null) entries.Add("syncDirection: serverToClient");
                if (component.OwnerOnly) entries.Add("syncMode: owner");
                if (component.Transform != null)
                {
                    AddKind(entries, component);
                    if (component.Child) entries.AddRange(ChildEntries.Of(component, components, identity));
                    AddTransform(entries, component, identity);
                }
                else
                {
                    AddOther(entries, component, identity);
                }
                yield return entries.Count == 1 ? Yaml.Text(component.Type) : Yaml.Map(entries);
            }
        }

        private static void AddOther(List<string> entries, ComponentDescription component, NetworkIdentity identity)
        {
            if (component.Behaviour is NetworkTransformHybrid)
            {
                throw new ExportException($"{identity.name}: {component.Type} is of another design in this Mirror. " +
                    "Update Mirror to v96.2.0 or later, or use a reliable or an unreliable transform.");
            }
            if (component.Behaviour is NetworkAnimator animator && !ClassMembers.Lineage(animator.GetType()).Any(ClassMembers.AddsState))
            {
                if (IsHybrid(component)) throw new ExportException($"{identity.name}: set the Sync Method of {component.Type} to Reliable.");
                entries.AddRange(AnimatorEntries.Of(animator, identity.name));
            }
            else if (IsHybrid(component))
            {
                entries.Add("syncMethod: hybrid");
            }
        }

        // Mirror has no syncMethod before v96.2.0.
        private static bool IsHybrid(ComponentDescription component) =>
            component.Behaviour.GetType().GetField("syncMethod")?.GetValue(component.Behaviour)?.ToString() == "Hybrid";

        private static void AddKind(List<string> entries, ComponentDescription component)
        {
            TransformLayout t = component.Transform!;
            if (!Stock.IsMatch(component.Type)) entries.Add("transform: " + (t.Hybrid ? "hybrid" : t.Unreliable ? "unreliable" : "reliable"));
        }

        private static void AddTransform(List<string> entries, ComponentDescription component, NetworkIdentity identity)
        {
            TransformLayout t = component.Transform!;
            if (!t.Position) entries.Add("syncPosition: false");
            if (!t.Rotation) entries.Add("syncRotation: false");
            if (t.Scale) entries.Add("syncScale: true");
            if (!t.CompressRotation) entries.Add("compressRotation: false");
            if (!t.Unreliable)
            {
                AddPrecision("positionPrecision", t.PositionPrecision, 0.01f);
                AddPrecision("scalePrecision", t.ScalePrecision, 0.01f);
            }
            if (t.Hybrid) AddPrecision("rotationPrecision", t.RotationPrecision, 0.001f);
            if (!(t.Interval >= 0 && t.Interval <= LongestInterval))
            {
                throw new ExportException(FormattableString.Invariant(
                    $"{identity.name}: the Sync Interval of {component.Type} is {t.Interval}. Use 0 to {LongestInterval}."));
            }
            entries.Add($"syncInterval: {Yaml.Number(Math.Round(t.Interval * 1000, 3))}ms");
            if (identity.TryGetComponent(out GasMirrorAllowTeleport _)) entries.Add("allowTeleport: true");

            void AddPrecision(string key, float precision, float usual)
            {
                // Both ends must divide by the very same float, or positions drift.
                if (precision <= 0 || precision > 1 || (float)Math.Round(precision, 4) != precision)
                {
                    throw new ExportException(FormattableString.Invariant(
                        $"{identity.name}: the {key} of {component.Type} is {precision}. Use 0.0001 to 1, with at most 4 decimal places."));
                }
                if (precision != usual) entries.Add($"{key}: {Yaml.Number(precision)}");
            }
        }
    }
}
